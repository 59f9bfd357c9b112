package dev.colonnade.cli.sql;

import java.util.List;
import java.util.Set;

/// Rewrites the words of a query so that JSqlParser reads them as DuckDB would. Left alone, it takes `//` for a
/// comment, `ANTI` for an alias, and a column called `key` for a keyword.
final class Dialect {
    /// Reserved words and operators that JSqlParser would misread, or call a syntax error.
    private static final Set<String> REFUSED = words("""
            ARRAY ASOF COLLATE GLOB INTO LATERAL NATURAL PIVOT POSITIONAL QUALIFY TABLESAMPLE UNPIVOT WINDOW
            { ? $ @ # : \\ ! ~ ^ & | ** << >> -> ->>""");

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
    private static final Set<String> PLAIN_NAMES = words("""
            ABSENT APPROXIMATE CSV CURRENT ERRORS EXCLUDES EXTEND FINAL FORCE IMPORT INCLUDES KEY MINUS OUTPUT PRIOR
            RETURNS SAMPLE SCRIPT SEL SETTINGS STATEMENT UNBOUNDED UNKNOWN USE VERIFY XOR""");

    /// Names that JSqlParser takes for types, wherever they stand.
    private static final Set<String> TYPE_NAMES = words("""
            BIGINT BLOB BOOL BPCHAR BYTEA DECIMAL DOUBLE FLOAT FLOAT4 FLOAT8 HUGEINT INT INT2 INT4 INT8 INTEGER LONG MAP
            NCHAR NUMBER NUMERIC NVARCHAR PRECISION REAL SHORT SMALLINT TINYINT UUID VARBINARY VARCHAR VARYING""");

    private final List<Word> words;

    Dialect(List<Word> words) {
        this.words = words;
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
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
            case String name when TYPE_NAMES.contains(name) && !isType(index) -> '"' + text + '"';
            default -> text.startsWith("\"") ? Identifiers.mask(text) : text;
        };
    }

    /// As in `x::INT`, `CAST(x AS DOUBLE PRECISION)` and `DECIMAL '1.5'`. After `AS`, JSqlParser takes it for a
    /// name too.
    private boolean isType(int index) {
        return List.of("::", "AS", "DOUBLE", "CHARACTER").contains(keyword(index - 1))
                || keyword(index + 1).startsWith("'");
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
