package dev.colonnade.internal.io.csv;

import java.util.Arrays;

/// The indexes of the delimiters, quotes, CRs and LFs in some text, in order, found a stretch at a time.
final class Marks {
    private final byte delimiter;
    private final long[] words = new long[Splitter.BLOCKS];
    private int[] indexes = new int[1_024];
    private int count;
    private Splitter splitter = Splitter.WORDS;
    private byte[] bytes = {};
    /// The first index that has not been searched.
    private int searched;

    private int last;

    Marks(byte delimiter) {
        this.delimiter = delimiter;
    }

    /// Starts again with one mark, the index before `from`. The search goes at least to `last`, and up to 63 bytes on.
    void restart(byte[] text, int from, int last, Splitter splitter) {
        this.bytes = text;
        this.searched = from;
        this.last = last;
        this.splitter = splitter;
        indexes[0] = from - 1;
        count = 1;
    }

    /// The caller may change the marks that it has passed. The array is replaced as more are found.
    int[] indexes() {
        return indexes;
    }

    /// Finds marks until there is one at this position, and returns false if the text ends first.
    boolean reach(int position) {
        while (count <= position) {
            if (searched > last) {
                return false;
            }
            searchMore();
        }
        return true;
    }

    private void searchMore() {
        int blocks = Math.min(words.length, (last - searched) / Long.SIZE + 1);
        splitter.findSpecial(bytes, searched, blocks, delimiter, words);
        if (count + (blocks + 1) * Long.SIZE > indexes.length) {
            indexes = Arrays.copyOf(indexes, 2 * indexes.length + blocks * Long.SIZE);
        }
        int found = count;
        for (int block = 0; block < blocks; block++) {
            found = list(words[block], searched + block * Long.SIZE, indexes, found);
        }
        count = found;
        searched += blocks * Long.SIZE;
    }

    /// Writes the indexes of a word's bits from `at` on, and returns the position after them. It writes four at a time,
    /// also past the last, so that a block's exact number of marks decides no branch.
    private static int list(long word, int base, int[] target, int at) {
        long left = word;
        for (int next = at; left != 0; next += 4) {
            target[next] = base + Long.numberOfTrailingZeros(left);
            left &= left - 1;
            target[next + 1] = base + Long.numberOfTrailingZeros(left);
            left &= left - 1;
            target[next + 2] = base + Long.numberOfTrailingZeros(left);
            left &= left - 1;
            target[next + 3] = base + Long.numberOfTrailingZeros(left);
            left &= left - 1;
        }
        return at + Long.bitCount(word);
    }
}
