package dev.colonnade.cli.sql;

import static java.util.Objects.requireNonNull;

import dev.colonnade.ColonnadeException;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.statement.select.Select;

/// Parses one query, and shows the place of a syntax error.
final class Parser {
    /// How deep brackets and `CASE` may nest. JSqlParser's time grows faster than the depth.
    static final int MAX_NESTING = 64;

    /// How many words a query may have.
    static final int MAX_WORDS = 50_000;

    /// How much of a long line is shown on each side of an error.
    private static final int CONTEXT = 60;

    private static final Pattern BARE_PATH = Pattern.compile(
            "(?i)\\b(?:FROM|JOIN)\\s++(?=[\\w.~-]*+[/*])([\\w.~/*-]++)(?<=\\.(?:csv|tsv|gz|zst|parquet|arrow))");

    private final String query;

    /// For each word, where it starts in the text that JSqlParser gets, and in the query.
    private final NavigableMap<Integer, Word> places = new TreeMap<>();

    private Parser(String query) {
        this.query = query;
    }

    static Select parse(String query) {
        return new Parser(query).parse();
    }

    private Select parse() {
        String rewritten = rewrite(onlyStatement());
        CCJSqlParser parser = CCJSqlParserUtil.newParser(rewritten);
        try {
            Select select = parser.Select();
            if (parser.getToken(1).kind != CCJSqlParser.EOF) {
                throw syntaxError(parser.getToken(1));
            }
            return select;
        } catch (ParseException | TokenMgrException | IllegalArgumentException e) {
            throw syntaxError(Objects.requireNonNullElse(parser.token.next, parser.token));
        }
    }

    private List<Word> onlyStatement() {
        List<Word> words = Word.split(query);
        while (!words.isEmpty() && words.getLast().text().equals(";")) {
            words.removeLast();
        }
        if (words.isEmpty()) {
            throw Sql.mistake("The query is empty.");
        }
        checkNesting(words);
        if (words.size() > MAX_WORDS) {
            throw Sql.mistake(
                    "The query has more than " + MAX_WORDS + " words. Put long lists in a file, and join it.");
        }
        if (!List.of("SELECT", "WITH", "(").contains(words.getFirst().keyword())) {
            throw Sql.mistake(
                    "A query starts with SELECT or WITH. " + words.getFirst().keyword() + " is not supported.");
        }
        return words;
    }

    /// A run of `NOT` nests too.
    private void checkNesting(List<Word> words) {
        int depth = 0;
        int negations = 0;
        for (Word word : words) {
            String keyword = word.keyword();
            negations = keyword.equals("NOT") ? negations + 1 : 0;
            switch (keyword) {
                case "(", "CASE" -> depth++;
                case ")", "END" -> depth = Math.max(0, depth - 1);
                case ";" -> throw Sql.unsupported("A second statement");
                case "'", "\"", "/*" -> throw errorAt(word.offset(), "this " + word.text() + " is never closed");
                case "\"\"" -> throw errorAt(word.offset(), "a name cannot be empty");
                default -> {}
            }
            if (depth + negations > MAX_NESTING) {
                throw Sql.mistake("The query nests more than " + MAX_NESTING + " deep. Name its parts with WITH.");
            }
        }
    }

    private String rewrite(List<Word> words) {
        var dialect = new Dialect(words);
        var text = new StringBuilder();
        for (int index = 0; index < words.size(); index++) {
            places.put(text.length(), words.get(index));
            text.append(dialect.rewrite(index)).append(' ');
        }
        return text.toString();
    }

    private ColonnadeException syntaxError(Token token) {
        Matcher path = BARE_PATH.matcher(query);
        if (path.find()) {
            return errorAt(path.start(1), "a path goes in single quotes");
        }
        if (token.kind == CCJSqlParser.EOF) {
            return errorAt(query.stripTrailing().length(), "the query ends too soon");
        }
        Word word = requireNonNull(places.floorEntry(Math.max(0, token.absoluteBegin - 1)))
                .getValue();
        return errorAt(word.offset(), "cannot read on from " + word.text());
    }

    private ColonnadeException errorAt(int offset, String problem) {
        int lineStart = query.lastIndexOf('\n', offset - 1) + 1;
        int lineEnd = (query + '\n').indexOf('\n', offset);
        int from = Math.max(lineStart, offset - CONTEXT);
        long line = 1
                + query.chars()
                        .limit(offset)
                        .filter(character -> character == '\n')
                        .count();
        String shown = query.substring(from, Math.min(lineEnd, offset + CONTEXT))
                .replace('\t', ' ')
                .stripTrailing();
        return Sql.mistake("Syntax error at line " + line + ", column " + (offset - lineStart + 1) + ": " + problem
                + ".\n    " + shown + "\n    " + " ".repeat(offset - from) + "^");
    }
}
