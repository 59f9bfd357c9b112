package dev.colonnade.internal.io;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/// The column names of one file, and which of them a request means.
public final class ColumnNames {
    private static final int MOST_LISTED = 40;
    private static final int LONGEST_LISTED = 60;

    private final List<String> names;
    private final List<String> keys;

    public ColumnNames(List<String> names) {
        this.names = names;
        this.keys = names.stream().map(ColumnNames::key).toList();
    }

    /// A name's letters and digits, in one case.
    private static String key(String name) {
        var key = new StringBuilder();
        String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
        for (int at = 0; at < composed.length(); at = composed.offsetByCodePoints(at, 1)) {
            int point = composed.codePointAt(at);
            if (Character.isLetterOrDigit(point)) {
                key.appendCodePoint(Character.toLowerCase(Character.toUpperCase(point)));
            }
        }
        return key.toString();
    }

    public boolean has(ColumnRequest request) {
        return !matches(request.name()).isEmpty();
    }

    /// @throws InputException unless exactly one column matches
    public int indexOf(ColumnRequest request, String file) {
        List<Integer> matches = matches(request.name());
        if (matches.size() == 1) {
            return matches.getFirst();
        }
        if (matches.isEmpty()) {
            throw new InputException(file + " has no column for " + request.declaration() + "." + hint(request.name())
                    + " Name the component after one of them.");
        }
        throw new InputException(file + " has several columns that match " + request.declaration() + ": "
                + list(matches.stream().map(names::get).toList())
                + ". Spell the component exactly as only one of them is, or rename the others in the file.");
    }

    /// The positions of the names that are spelled so, or else of those that differ in case and punctuation.
    public List<Integer> matches(String name) {
        List<Integer> exact = positions(names, name);
        return exact.isEmpty() ? positions(keys, key(name)) : exact;
    }

    private static List<Integer> positions(List<String> names, String name) {
        List<Integer> positions = new ArrayList<>();
        for (int index = 0; index < names.size(); index++) {
            if (names.get(index).equals(name)) {
                positions.add(index);
            }
        }
        return positions;
    }

    /// Sentences, each after a space, for a user who has named a column that is not there.
    public String hint(String name) {
        return suggestion(name) + " Its columns are " + list(names) + ".";
    }

    public String suggestion(String name) {
        String key = key(name);
        return IntStream.range(0, names.size())
                .boxed()
                .filter(index -> editDistance(key, keys.get(index)) <= key.length() / 2)
                .min(Comparator.comparingInt(index -> editDistance(key, keys.get(index))))
                .map(index -> " The nearest name is " + quote(names.get(index)) + ".")
                .orElse("");
    }

    private static int editDistance(String left, String right) {
        int[] row = IntStream.rangeClosed(0, right.length()).toArray();
        for (int i = 0; i < left.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < right.length(); j++) {
                int replace = diagonal + (left.charAt(i) == right.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replace, 1 + Math.min(row[j], diagonal));
            }
        }
        return row[right.length()];
    }

    private static String list(List<String> names) {
        String listed =
                names.stream().limit(MOST_LISTED).map(ColumnNames::quote).collect(joining(", "));
        return names.size() <= MOST_LISTED ? listed : listed + " and " + (names.size() - MOST_LISTED) + " more";
    }

    /// Text from a file as a message shows it: in quotes, short, and without control characters.
    public static String quote(String text) {
        String shown = text.length() <= LONGEST_LISTED ? text : text.substring(0, LONGEST_LISTED) + "...";
        return '"' + shown.replaceAll("\\p{Cc}", "?") + '"';
    }
}
