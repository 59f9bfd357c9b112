package dev.colonnade.internal.table.term.runtime;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A regular expression, written as for RE2 and run by [Pattern].
public final class Regex {
    private static final Pattern TOKEN =
            Pattern.compile("\\\\.|\\[\\^?]?(?:\\[:\\w+:]|\\\\.|[^]])*+]|\\$|\\(\\?P<", Pattern.DOTALL);
    private static final Pattern NAMED_CLASS = Pattern.compile("\\[:(\\w+):]");

    private final Pattern pattern;
    private final boolean global;

    /// @param options any of `i` to ignore case, `s` for a dot to match a line break, and `g` to replace every match
    /// @throws IllegalArgumentException if either is not valid
    public Regex(String expression, String options) {
        if (!options.matches("[isgc]*")) {
            throw new IllegalArgumentException("The options are i, s and g");
        }
        int flags = Pattern.UNIX_LINES
                | (options.contains("i") ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0)
                | (options.contains("s") ? Pattern.DOTALL : 0);
        boolean multiline = expression.contains("(?m");
        String translated = TOKEN.matcher(expression)
                .replaceAll(token -> Matcher.quoteReplacement(inJava(token.group(), multiline)));
        this.pattern = Pattern.compile(translated, flags);
        this.global = options.contains("g");
    }

    private static String inJava(String token, boolean multiline) {
        return switch (token) {
            case "$" -> multiline ? token : "\\z";
            case "(?P<" -> "(?<";
            default ->
                NAMED_CLASS
                        .matcher(token)
                        .replaceAll(name -> name.group(1).equals("word") ? "\\\\w" : posixClass(name.group(1)));
        };
    }

    private static String posixClass(String name) {
        int capitals = switch (name) {
            case "ascii" -> name.length();
            case "xdigit" -> 2;
            default -> 1;
        };
        return "\\\\p{" + name.substring(0, capitals).toUpperCase(Locale.ROOT) + name.substring(capitals) + "}";
    }

    public boolean matches(String text) {
        return pattern.matcher(text).find();
    }

    public String extract(String text, long group) {
        Matcher match = pattern.matcher(text);
        return group >= 0 && group <= match.groupCount() && match.find()
                ? Objects.toString(match.group((int) group), "")
                : "";
    }

    /// @param replacement has `\1` for a group and `\\` for a backslash
    public String replace(String text, String replacement) {
        Matcher match = pattern.matcher(text);
        var result = new StringBuilder();
        int end = -1;
        while ((global || end < 0) && match.find()) {
            // An empty match counts neither right after another nor inside a code point.
            if (match.end() > end
                    && (match.end() == text.length() || !Character.isLowSurrogate(text.charAt(match.end())))) {
                expand(replacement, match, result.append(text, Math.max(end, 0), match.start()));
                end = match.end();
            }
        }
        return result.append(text, Math.max(end, 0), text.length()).toString();
    }

    private static void expand(String replacement, Matcher match, StringBuilder result) {
        int at = 0;
        while (at < replacement.length()) {
            char unit = replacement.charAt(at++);
            if (unit != '\\' || replacement.charAt(at++) == '\\') {
                result.append(unit);
            } else {
                result.append(Objects.toString(match.group(Integer.parseInt(replacement, at - 1, at, 10)), ""));
            }
        }
    }
}
