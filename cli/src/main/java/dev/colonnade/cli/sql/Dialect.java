package dev.colonnade.cli.sql;

import java.util.List;
import java.util.Set;

/// Rewrites the words of a query so that JSqlParser reads them as DuckDB would. Left alone, it takes `//` for a
/// comment, `ANTI` for an alias, and a column called `key` for a keyword.
final class Dialect {
    /// Reserved words and operators that JSqlParser would misread, or call a syntax error.
    private static final Set<String> REFUSED = Set.of(
            "ARRAY",
            "ASOF",
            "COLLATE",
            "GLOB",
            "INTO",
            "LATERAL",
            "NATURAL",
            "PIVOT",
            "POSITIONAL",
            "QUALIFY",
            "TABLESAMPLE",
            "UNPIVOT",
            "WINDOW",
            "{",
            "?",
            "$",
            "@",
            "#",
            ":",
            "\\",
            "!",
            "~",
            "^",
            "&",
            "|",
            "**",
            "<<",
            ">>",
            "->",
            "->>");

    /// The same, for words that mean something only together.
    private static final Set<String> REFUSED_PAIRS = Set.of(
            "USING SAMPLE",
            "RIGHT SEMI",
            "RIGHT ANTI",
            "GROUPING SETS",
            "BY NAME",
            "AT TIME",
            "SIMILAR TO",
            "WITH RECURSIVE");

    /// Names that only JSqlParser reserves.
    private static final Set<String> PLAIN_NAMES = Set.of(
            "ABSENT",
            "APPROXIMATE",
            "CSV",
            "CURRENT",
            "ERRORS",
            "EXCLUDES",
            "EXTEND",
            "FINAL",
            "FORCE",
            "IMPORT",
            "INCLUDES",
            "KEY",
            "MINUS",
            "OUTPUT",
            "PRIOR",
            "RETURNS",
            "SAMPLE",
            "SCRIPT",
            "SEL",
            "SETTINGS",
            "STATEMENT",
            "USE",
            "VERIFY");

    private final List<Word> words;

    Dialect(List<Word> words) {
        this.words = words;
    }

    /// What JSqlParser gets in place of a word.
    String rewrite(int index) {
        refuseUnsupported(index);
        String text = words.get(index).text();
        String keyword = keyword(index);
        String left = keyword(index - 1).equals("LEFT") ? "" : "LEFT ";
        return switch (keyword) {
            case "//" -> "DIV";
            case "==" -> "=";
            case "," -> keyword(index + 1).equals("FROM") ? "" : text;
            // `NATURAL` is refused, so it is free to mark the join that JSqlParser lacks.
            case "LEFT" -> keyword(index + 1).equals("ANTI") ? "NATURAL LEFT" : text;
            case "ANTI" -> left.isEmpty() ? "SEMI" : "NATURAL LEFT SEMI";
            case "SEMI" -> left + text;
            case "INTERVAL" -> keyword(index + 1).matches("(?s)['(\\d].*") ? text : '"' + text + '"';
            case String name when PLAIN_NAMES.contains(name) -> '"' + text + '"';
            default -> text.startsWith("\"") ? Identifiers.mask(text) : text;
        };
    }

    private void refuseUnsupported(int index) {
        String keyword = keyword(index);
        String next = keyword(index + 1);
        if (keyword.equals("`") || keyword.equals("[")) {
            throw Sql.mistake(
                    "The symbol " + keyword + " is not supported. A name goes in double quotes, as in \"unit price\".");
        }
        if (REFUSED.contains(keyword)) {
            throw Sql.unsupported(Character.isLetter(keyword.charAt(0)) ? keyword : "The symbol " + keyword);
        }
        // `BY name` is far more often the end of `ORDER BY name`.
        boolean followsClause =
                keyword(index - 1).equals("ORDER") || keyword(index - 1).equals("GROUP");
        if (REFUSED_PAIRS.contains(keyword + " " + next) && !followsClause) {
            throw Sql.unsupported(keyword + " " + next);
        }
        if (keyword(index - 1).equals(")") && keyword.equals("OVER") && next.equals("(")) {
            throw Sql.unsupported(keyword);
        }
    }

    private String keyword(int index) {
        return index >= 0 && index < words.size() ? words.get(index).keyword() : "";
    }
}
