package dev.colonnade.internal.kernels.sort;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.NarrowInts;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Places rows among some distinct keys in order, such as those that cut a dataset into ranges. For one thread.
public final class Bounds implements Resource {
    /// So many words and places stay in the first-level cache.
    private static final int BLOCK = 1024;

    private final List<SortKey> keys;
    private final Batch bounds;
    private final MemoryBudget memory;
    private final Keys boundKeys;
    private final int sharedBytes;
    private final @Nullable WordSearch search;

    /// For each bound, the first one after it that has another word.
    private final int[] endOfTie;

    private final long[] words = new long[BLOCK];
    private final int[] places = new int[BLOCK];

    /// The dictionary of the last rows, which is only compared, how many rows have had it, and where its
    /// entries belong.
    private @Nullable StringColumn entries;

    private long rowsOfEntries;
    private int[] placeOfEntry = {};

    /// @param bounds is shared. It has the key columns of the rows to come, at the same positions.
    public Bounds(Batch bounds, List<SortKey> keys, MemoryBudget memory) {
        this.memory = memory;
        int count = bounds.rows();
        this.keys = Keys.checked(keys);
        boundKeys = new Keys(bounds, keys);
        KeyColumn first = boundKeys.column(0);
        sharedBytes = count == 0 ? 0 : first.sharedBytes();
        search = count == 0 ? null : new WordSearch(wordsOf(first));
        endOfTie = new int[count + 1];
        endOfTie[count] = count;
        for (int bound = count - 1; search != null && bound >= 0; bound--) {
            endOfTie[bound] = search.word(bound) == search.word(bound + 1) ? endOfTie[bound + 1] : bound + 1;
        }
        this.bounds = bounds.share();
    }

    private long[] wordsOf(KeyColumn key) {
        long[] all = new long[key.column.length()];
        key.words(0, all.length, key, sharedBytes, all);
        return all;
    }

    /// Writes an int for each row at `target`: `2 * i + 1` if the row equals bound `i`, and otherwise `2 * i`, where
    /// `i` bounds come before it.
    public void locate(Batch rows, long target) {
        if (search == null) {
            OffHeap.fill(target, 4L * rows.rows(), (byte) 0);
        } else if (keys.size() == 1
                && rows.column(keys.getFirst().column()) instanceof DictionaryColumn dictionary
                && !dictionary.mayHaveNulls()
                && hasPlacedEntries(search, dictionary)) {
            locateByEntry(dictionary, target);
        } else {
            locate(search, new Keys(rows, keys), rows.rows(), target);
        }
    }

    /// Places them once they have had twice as many rows.
    private boolean hasPlacedEntries(WordSearch search, DictionaryColumn dictionary) {
        if (!dictionary.entries().equals(entries)) {
            entries = dictionary.entries();
            rowsOfEntries = 0;
            placeOfEntry = new int[0];
        }
        rowsOfEntries += dictionary.length();
        int count = dictionary.entries().length();
        if (placeOfEntry.length == 0 && rowsOfEntries > 2L * count) {
            try (var placed = FixedColumn.allocate(DataType.INT, count, memory)) {
                locate(search, new Keys(new StringKey(dictionary.entries(), keys.getFirst())), count, placed.values());
                placeOfEntry = placed.toInts(new int[count]);
            }
        }
        return placeOfEntry.length > 0;
    }

    private void locateByEntry(DictionaryColumn dictionary, long target) {
        int[] table = placeOfEntry;
        long codes = dictionary.codes().values();
        int width = dictionary.codes().type().width();
        for (int row = 0; row < dictionary.length(); row++) {
            OffHeap.putInt(target + 4L * row, table[NarrowInts.get(codes, width, row)]);
        }
    }

    private void locate(WordSearch search, Keys rowKeys, int rows, long target) {
        boolean wordsDecide = rowKeys.areDecidedByWords() && boundKeys.areDecidedByWords();
        for (int first = 0; first < rows; first += BLOCK) {
            int count = Math.min(BLOCK, rows - first);
            rowKeys.column(0).words(first, count, boundKeys.column(0), sharedBytes, words);
            search.countBelow(words, count, places);
            if (wordsDecide) {
                writeByWords(search, count, target + 4L * first);
            } else {
                writeBreakingTies(search, rowKeys, first, count, target);
            }
        }
    }

    private void writeByWords(WordSearch search, int count, long target) {
        int last = bounds.rows() - 1;
        for (int index = 0; index < count; index++) {
            int place = places[index];
            long difference = search.word(Math.min(place, last)) ^ words[index];
            OffHeap.putInt(target + 4L * index, 2 * place + Long.numberOfLeadingZeros(difference) / Long.SIZE);
        }
    }

    private void writeBreakingTies(WordSearch search, Keys rows, int first, int count, long target) {
        for (int index = 0; index < count; index++) {
            int place = places[index];
            int row = first + index;
            OffHeap.putInt(
                    target + 4L * row, search.word(place) == words[index] ? amongTies(rows, row, place) : 2 * place);
        }
    }

    private int amongTies(Keys rows, int row, int firstTie) {
        int low = firstTie;
        int high = endOfTie[firstTie];
        while (low < high) {
            int middle = (low + high) >>> 1;
            int order = rows.compare(row, boundKeys, middle);
            if (order == 0) {
                return 2 * middle + 1;
            }
            if (order > 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return 2 * low;
    }

    @Override
    public void close() {
        bounds.close();
    }
}
