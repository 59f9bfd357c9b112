package dev.colonnade.cli.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A name, keyword, constant or operator of a query.
///
/// @param offset where it starts in the query
record Word(String text, int offset) {
    private static final Pattern WORD = Pattern.compile("""
            (?<gap> [\\s\\h]++ | --[^\\n]*+ | /\\*.*?\\*/ )
            | (?: [a-zA-Z]?+ (?:'[^']*+')++ ) | (?:"[^"]*+")++
            | (?: \\d++\\.?+\\d*+ | \\.\\d++ ) (?:[eE][-+]?+\\d++)?+ \\w*+
            | [\\p{L}_] [\\p{L}\\p{M}\\p{N}_$]*+
            | /\\* | // | \\*\\* | :: | \\|\\| | << | >> | <> | ->>? | [<>!=]= | .
            """, Pattern.COMMENTS | Pattern.DOTALL);

    /// The words of a query, without its spaces and comments.
    static List<Word> split(String query) {
        List<Word> words = new ArrayList<>();
        for (Matcher match = WORD.matcher(query); match.find(); ) {
            if (match.group("gap") == null) {
                words.add(new Word(match.group(), match.start()));
            }
        }
        return words;
    }

    String keyword() {
        return text.toUpperCase(Locale.ROOT);
    }
}
