package dev.colonnade.internal.shape;

import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.StringColumn;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/// The strings of dictionary entries, each made once. At first only those that rows use are made, in pages that come
/// with their first, so a few rows do not pay for a large dictionary. After many rows all are made in one pass.
final class DecodedEntries {
    private static final int PAGE_BITS = 8;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    /// Making an entry by itself costs about as much as making this many in order.
    private static final int ENTRIES_PER_ROW = 8;

    private final Map<StringColumn, Strings> ofDictionary = new WeakHashMap<>();

    private static final class Strings {
        long rows;

        @Nullable
        String[][] pages = {};

        @Nullable
        Object @Nullable [] all;
    }

    /// Every entry of a dictionary.
    @Nullable
    Object[] all(StringColumn entries) {
        Strings strings = ofDictionary.computeIfAbsent(entries, _ -> new Strings());
        if (strings.all == null) {
            strings.pages = new String[0][];
            strings.all = PlainStrings.decode(entries, null);
        }
        return strings.all;
    }

    /// The column's strings, and null for the rows that are `absent`.
    @Nullable
    Object[] decode(DictionaryColumn column, boolean @Nullable [] absent) {
        StringColumn entries = column.entries();
        Strings known = ofDictionary.computeIfAbsent(entries, _ -> new Strings());
        known.rows += column.length();
        int[] codes = column.codeArray();
        if (known.all != null || known.rows * ENTRIES_PER_ROW >= entries.length()) {
            return pick(all(entries), codes, absent);
        }
        if (known.pages.length == 0) {
            known.pages = new String[Math.ceilDiv(entries.length(), PAGE_SIZE)][];
        }
        @Nullable Object[] strings = new Object[codes.length];
        for (int row = 0; row < codes.length; row++) {
            if (absent == null || !absent[row]) {
                strings[row] = entry(entries, known.pages, codes[row]);
            }
        }
        return strings;
    }

    private static @Nullable Object[] pick(@Nullable Object[] all, int[] codes, boolean @Nullable [] absent) {
        @Nullable Object[] strings = new Object[codes.length];
        for (int row = 0; row < codes.length; row++) {
            strings[row] = absent == null || !absent[row] ? all[codes[row]] : null;
        }
        return strings;
    }

    private static String entry(StringColumn entries, @Nullable String[][] pages, int code) {
        @Nullable String[] page = pages[code >>> PAGE_BITS];
        if (page == null) {
            pages[code >>> PAGE_BITS] = page = new String[PAGE_SIZE];
        }
        String text = page[code & (PAGE_SIZE - 1)];
        if (text == null) {
            page[code & (PAGE_SIZE - 1)] = text = entries.object(code);
        }
        return text;
    }
}
