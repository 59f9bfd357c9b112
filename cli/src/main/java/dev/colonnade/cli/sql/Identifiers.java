package dev.colonnade.cli.sql;

/// Names on their way through JSqlParser, which splits a quoted one at its dots unless they are masked.
final class Identifiers {
    /// Unicode promises that this is never a character.
    private static final char MASKED_DOT = 0xFDD0;

    private Identifiers() {}

    static String mask(String quoted) {
        return quoted.replace('.', MASKED_DOT);
    }

    static String unmask(String text) {
        return text.replace(MASKED_DOT, '.');
    }

    /// The name that a bare or quoted word stands for.
    static String of(String word) {
        String quote = word.substring(0, 1);
        return "\"'".contains(quote)
                ? unmask(word.substring(1, word.length() - 1).replace(quote + quote, quote))
                : word;
    }
}
