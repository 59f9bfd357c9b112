package dev.colonnade.internal.kernels.sort;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DictionaryColumn;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A stable sort, for one thread. It keeps its arrays from one batch to the next.
///
/// A *run* is a stretch of rows that tie so far. Sorting one packs each row's word with its position into a long, and
/// sorts those. The rows that tie again form new runs, for the bits that did not fit, the next bytes or the next key.
public final class RowSorter {
    /// The depth of a run whose nulls have not been split off.
    private static final int WITH_NULLS = -1;

    /// Shorter runs are not worth ranking.
    private static final int MIN_RANKED_ROWS = 256;

    /// Shorter runs are sorted whole, however few of their places are wanted.
    private static final int MIN_SPLIT_ROWS = 64;

    private final List<SortKey> keys;
    private final CodeRanks ranks = new CodeRanks();
    private final Radix radix = new Radix();
    private final TopDigit digits = new TopDigit();
    private final Deque<Run> runs = new ArrayDeque<>();
    private int[] order = {};
    private long[] words = {};
    private long[] whole = {};
    private int positionBits;

    /// The places that have to get their rows, or null if all do.
    private @Nullable Places wanted;

    /// Sorts the distinct strings of a key.
    private @Nullable RowSorter ofDistinct;

    /// @param depth how many bytes of a string key the rows are known to share
    private record Run(int from, int to, int key, int depth) {}

    public RowSorter(List<SortKey> keys) {
        this.keys = Keys.checked(keys);
    }

    /// The positions of the rows, in order. The array may be longer, and the next call overwrites it.
    public int[] order(Batch rows) {
        return order(rows, null);
    }

    /// Likewise, but only some places are sure to get their rows, which takes far less time if they are few.
    public int[] orderAt(Batch rows, int[] places) {
        return order(rows, new Places(places));
    }

    private int[] order(Batch rows, @Nullable Places places) {
        wanted = places;
        int count = rows.rows();
        reserve(count);
        for (int row = 0; row < count; row++) {
            order[row] = row;
        }
        sort(new Keys(rows, keys), count, count, WITH_NULLS);
        return order;
    }

    private void reserve(int count) {
        if (order.length < count) {
            order = new int[Math.max(count, order.length + order.length / 2)];
            words = new long[order.length];
        }
    }

    /// Sorts the first `count` positions, which are less than `length`.
    private void sort(Keys columns, int count, int length, int depth) {
        positionBits = Radix.bitLength(length);
        schedule(0, count, 0, depth);
        while (!runs.isEmpty()) {
            sort(runs.pop(), columns);
        }
    }

    private void schedule(int from, int to, int key, int depth) {
        if (to - from > 1 && key < keys.size() && (wanted == null || wanted.next(from) < to)) {
            runs.push(new Run(from, to, key, depth));
        }
    }

    private void sort(Run run, Keys columns) {
        KeyColumn key = columns.column(run.key());
        if (run.depth() == WITH_NULLS && key.column.mayHaveNulls()) {
            splitNulls(run, key);
            return;
        }
        switch (key) {
            case FixedKey fixed
            when wanted != null && run.to() - run.from() >= MIN_SPLIT_ROWS -> split(run, fixed, wanted);
            case FixedKey fixed -> sortFixed(run, fixed);
            case StringKey strings when rank(run, strings) -> scheduleNextKey(run, sortByWords(run.from(), run.to()));
            case StringKey strings -> sortStrings(run, strings, columns);
        }
    }

    private void splitNulls(Run run, KeyColumn key) {
        boolean nullsFirst = key.key.nullsFirst();
        int middle = run.from();
        int late = 0;
        for (int index = run.from(); index < run.to(); index++) {
            int row = order[index];
            int isEarly = key.column.isNull(row) == nullsFirst ? 1 : 0;
            order[middle] = row;
            words[late] = row;
            middle += isEarly;
            late += 1 - isEarly;
        }
        for (int index = 0; index < late; index++) {
            order[middle + index] = (int) words[index];
        }
        schedule(nullsFirst ? run.from() : middle, nullsFirst ? middle : run.to(), run.key() + 1, WITH_NULLS);
        schedule(nullsFirst ? middle : run.from(), nullsFirst ? run.to() : middle, run.key(), 0);
    }

    /// Sorts by the highest digit alone, and goes on with just the parts that have a wanted place.
    private void split(Run run, FixedKey key, Places places) {
        key.gather(order, run.from(), run.to(), words);
        boolean partsTie = digits.sort(words, order, run.from(), run.to());
        for (int digit = 0, place = places.next(run.from()); place < run.to(); ) {
            digit = digits.at(place, digit);
            schedule(
                    digits.start(digit),
                    digits.end(digit),
                    partsTie ? run.key() + 1 : run.key(),
                    partsTie ? WITH_NULLS : 0);
            place = places.next(digits.end(digit));
        }
    }

    private void sortFixed(Run run, FixedKey key) {
        key.gather(order, run.from(), run.to(), words);
        Sorted sorted = sortByWords(run.from(), run.to());
        if (sorted != Sorted.HIGH_BITS) {
            scheduleNextKey(run, sorted);
        } else if (run.key() == keys.size() - 1) {
            scheduleDisorder(run, key);
        } else {
            scheduleTies(run, run.key(), 0);
        }
    }

    /// For a run whose words said all that there is to its key.
    private void scheduleNextKey(Run run, Sorted sorted) {
        if (sorted == Sorted.ALL_TIE) {
            schedule(run.from(), run.to(), run.key() + 1, WITH_NULLS);
        } else {
            scheduleTies(run, run.key() + 1, WITH_NULLS);
        }
    }

    /// With no key to follow, ties matter only where the whole words are out of order. Most are plain duplicates.
    private void scheduleDisorder(Run run, FixedKey key) {
        whole = whole.length < words.length ? new long[words.length] : whole;
        key.gather(order, run.from(), run.to(), whole);
        for (int index = run.from() + 1; index < run.to(); index++) {
            if (whole[index - 1] > whole[index]) {
                int end = Radix.endOfTie(words, index - 1, run.to(), positionBits);
                schedule(Radix.startOfTie(words, run.from(), index, positionBits), end, run.key(), 0);
                index = end;
            }
        }
    }

    /// Fills [#words] and returns true, if the strings are codes that often repeat.
    private boolean rank(Run run, StringKey key) {
        return run.to() - run.from() >= MIN_RANKED_ROWS
                && run.depth() <= 0
                && key.column instanceof DictionaryColumn strings
                && ranks.rank(
                        strings, order, run.from(), run.to(), words, (rows, count) -> sortDistinct(key, rows, count));
    }

    private void sortDistinct(StringKey key, int[] rows, int count) {
        if (ofDistinct == null) {
            ofDistinct = new RowSorter(List.of(key.key));
        }
        ofDistinct.reserve(count);
        System.arraycopy(rows, 0, ofDistinct.order, 0, count);
        ofDistinct.sort(new Keys(key), count, key.column.length(), 0);
        System.arraycopy(ofDistinct.order, 0, rows, 0, count);
    }

    private void sortStrings(Run run, StringKey key, Keys columns) {
        int shared = key.sharedBytes(order, run.from(), run.to(), Math.max(0, run.depth()));
        if (key.endAt(order, run.from(), run.to(), shared)) {
            schedule(run.from(), run.to(), run.key() + 1, WITH_NULLS);
            return;
        }
        key.gather(order, run.from(), run.to(), shared, words);
        if (sortByWords(run.from(), run.to()) == Sorted.ALL_TIE) {
            sortByComparing(run, columns);
        } else {
            scheduleTies(run, run.key(), shared);
        }
    }

    /// For strings whose words tie although they differ: in surrogates, or in how many NUL characters they end with.
    private void sortByComparing(Run run, Keys columns) {
        int[] sorted = Arrays.stream(order, run.from(), run.to())
                .boxed()
                .sorted((left, right) -> columns.compare(left, columns, right))
                .mapToInt(Integer::intValue)
                .toArray();
        System.arraycopy(sorted, 0, order, run.from(), sorted.length);
    }

    /// What a run was sorted by.
    private enum Sorted {
        ALL_TIE,
        WHOLE_WORDS,
        HIGH_BITS
    }

    private Sorted sortByWords(int from, int to) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int index = from; index < to; index++) {
            min = Math.min(min, words[index]);
            max = Math.max(max, words[index]);
        }
        if (min == max) {
            return Sorted.ALL_TIE;
        }
        int dropped = Math.max(0, Radix.bitLength(max - min) + positionBits - (Long.SIZE - 1));
        long varying = pack(from, to, min, dropped);
        if (!ascends(from, to)) {
            radix.sort(words, from, to, varying);
            unpack(from, to);
        }
        return dropped == 0 ? Sorted.WHOLE_WORDS : Sorted.HIGH_BITS;
    }

    /// Returns the bits that vary, above the positions.
    private long pack(int from, int to, long min, int dropped) {
        long varying = 0;
        for (int index = from; index < to; index++) {
            long word = ((words[index] - min) >>> dropped) << positionBits;
            varying |= word;
            words[index] = word | order[index];
        }
        return varying;
    }

    private boolean ascends(int from, int to) {
        int index = from + 1;
        while (index < to && words[index - 1] < words[index]) {
            index++;
        }
        return index == to;
    }

    private void unpack(int from, int to) {
        int mask = (1 << positionBits) - 1;
        for (int index = from; index < to; index++) {
            order[index] = (int) words[index] & mask;
        }
    }

    private void scheduleTies(Run run, int key, int depth) {
        if (key == keys.size()) {
            return;
        }
        int start = Radix.nextTie(words, run.from(), run.to(), positionBits);
        while (start < run.to()) {
            int end = Radix.endOfTie(words, start, run.to(), positionBits);
            schedule(start, end, key, depth);
            start = Radix.nextTie(words, end, run.to(), positionBits);
        }
    }
}
