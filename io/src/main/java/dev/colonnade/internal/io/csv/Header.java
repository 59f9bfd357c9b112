package dev.colonnade.internal.io.csv;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// The names of a file's columns, and what its first rows tell of the others.
///
/// @param names as written, or else made up
/// @param padded whether the spaces around text are padding
/// @param end the offset at which the rows start
record Header(char delimiter, List<String> names, boolean padded, Quotes quotes, long end) implements Serializable {
    /// Where a file has quotes.
    enum Quotes {
        /// Only where they are needed, so that `"12"` is text.
        NEEDED,
        HABITUAL,
        /// Around every field, so that `""` is the only way to leave one empty.
        EVERYWHERE
    }

    boolean quotesMarkText() {
        return quotes == Quotes.NEEDED;
    }

    int width() {
        return names.size();
    }

    /// What makes two names the same.
    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /// Names the columns that have no name as DuckDB does, such as `column03`.
    static List<String> filled(List<String> written) {
        int digits = Integer.toString(written.size() - 1).length();
        List<String> names = new ArrayList<>();
        for (String name : written) {
            String number = Integer.toString(names.size());
            names.add(name.isEmpty() ? "column" + "0".repeat(digits - number.length()) + number : name);
        }
        return List.copyOf(names);
    }

    /// The names for a table, in which a second `id` or `ID` is `id_1` or `ID_1`, as in DuckDB.
    List<String> uniqueNames() {
        Map<String, Integer> repeats = new HashMap<>();
        List<String> unique = new ArrayList<>();
        for (String written : names) {
            String name = written;
            while (repeats.putIfAbsent(key(name), 0) != null) {
                name = written + "_" + repeats.merge(key(written), 1, Integer::sum);
            }
            unique.add(name);
        }
        return unique;
    }
}
