package dev.colonnade.internal.io;

import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/// Patterns for one name in a path. The JDK's match only the names that this machine's file system could have.
final class Glob {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    private Glob() {}

    static boolean hasWildcard(String text) {
        return WILDCARD.matcher(text).find();
    }

    /// Takes `*`, `?`, `[a-z]`, `[!a-z]` and `{one,other}`. A backslash makes the next character stand for itself.
    ///
    /// @throws PatternSyntaxException if a bracket or a brace is left open
    static Pattern compile(String glob) {
        var regex = new StringBuilder();
        int[] text = glob.codePoints().toArray();
        int openBraces = 0;
        boolean inSet = false;
        for (int at = 0; at < text.length; at++) {
            int next = text[at];
            if (next == '\\' && at + 1 < text.length) {
                regex.append(literal(text[++at]));
            } else if (inSet) {
                inSet = next != ']';
                boolean negates = next == '!' && text[at - 1] == '[';
                regex.append(negates ? "^" : next == ']' || next == '-' ? Character.toString(next) : literal(next));
            } else {
                inSet = next == '[';
                regex.append(outsideSet(next, openBraces > 0));
                openBraces = Math.max(0, openBraces + (next == '{' ? 1 : next == '}' ? -1 : 0));
            }
        }
        if (inSet || openBraces > 0) {
            throw new PatternSyntaxException("Missing " + (inSet ? ']' : '}'), glob, -1);
        }
        return Pattern.compile(regex.toString(), Pattern.DOTALL);
    }

    private static String outsideSet(int character, boolean inBraces) {
        return switch (character) {
            case '*' -> ".*";
            case '?' -> ".";
            case '[' -> "[";
            case '{' -> "(?:";
            case ',' -> inBraces ? "|" : ",";
            case '}' -> inBraces ? ")" : literal(character);
            default -> literal(character);
        };
    }

    private static String literal(int character) {
        return "\\x{" + Integer.toHexString(character) + "}";
    }
}
