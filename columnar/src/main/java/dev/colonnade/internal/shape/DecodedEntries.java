package dev.colonnade.internal.shape;

import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.StringColumn;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/// The strings of the dictionary entries that rows have used so far. They lie in pages that are made on first use, so
/// a few rows do not pay for a large dictionary.
final class DecodedEntries {
    private static final int PAGE_BITS = 8;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    private final Map<StringColumn, @Nullable String[][]> pagesOfDictionary = new WeakHashMap<>();

    private final Map<StringColumn, @Nullable Object[]> wholeDictionaries = new WeakHashMap<>();

    /// Every entry of a small dictionary.
    @Nullable
    Object[] all(StringColumn entries) {
        return wholeDictionaries.computeIfAbsent(entries, _ -> PlainStrings.decode(entries, null));
    }

    /// The column's strings, and null for the rows that are `absent`.
    @Nullable
    Object[] decode(DictionaryColumn column, boolean @Nullable [] absent) {
        StringColumn entries = column.entries();
        @Nullable String[][] pages = pagesOfDictionary.get(entries);
        if (pages == null) {
            pages = new String[Math.ceilDiv(entries.length(), PAGE_SIZE)][];
            pagesOfDictionary.put(entries, pages);
        }
        int[] codes = column.codeArray();
        @Nullable Object[] strings = new Object[codes.length];
        for (int row = 0; row < codes.length; row++) {
            if (absent == null || !absent[row]) {
                strings[row] = entry(entries, pages, codes[row]);
            }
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
