package dev.colonnade.internal.ml.feature;

import dev.colonnade.internal.column.HashChains;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/// Finds the numbers of [Categories], by linear probing.
///
/// A slot is two longs: a key, and then the length of the text above one more than the number. The key is a word, the
/// bytes of a short text, or the hash of a long one. So most searches touch one cache line.
final class CategoryTable {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final Categories categories;
    private final long[] slots;
    private final int mask;

    CategoryTable(Categories categories) {
        this.categories = categories;
        int capacity = Integer.highestOneBit(Math.max(8, categories.size() + categories.size() / 2)) << 1;
        this.slots = new long[2 * capacity];
        this.mask = slots.length - 2;
        for (int index = 0; index < categories.size(); index++) {
            if (index == categories.missingAt()) {
                continue;
            }
            if (categories.kind() == Kind.TEXT) {
                int from = categories.start(index);
                int to = categories.end(index);
                add(key(categories.text(), from, to), to - from, index);
            } else {
                add(categories.word(index), 0, index);
            }
        }
    }

    private void add(long key, int length, int index) {
        int slot = home(key);
        while (slots[slot + 1] != 0) {
            slot = next(slot);
        }
        slots[slot] = key;
        slots[slot + 1] = ((long) length << Integer.SIZE) | (index + 1);
    }

    int find(long word) {
        int slot = home(word);
        while (slots[slot] != word && slots[slot + 1] != 0) {
            slot = next(slot);
        }
        return number(slot);
    }

    int find(byte[] text, int from, int to) {
        long key = key(text, from, to);
        int slot = home(key);
        while (!(slots[slot] == key && holds(slot, text, from, to)) && slots[slot + 1] != 0) {
            slot = next(slot);
        }
        return number(slot);
    }

    private boolean holds(int slot, byte[] text, int from, int to) {
        int number = number(slot);
        return slots[slot + 1] >>> Integer.SIZE == to - from
                && (to - from <= Long.BYTES
                        || Arrays.equals(
                                text, from, to, categories.text(), categories.start(number), categories.end(number)));
    }

    /// [Categories#NONE] for an empty slot.
    private int number(int slot) {
        return (int) slots[slot + 1] - 1;
    }

    private int home(long key) {
        return HashChains.finish(HashChains.mix(0, key)) & mask;
    }

    private int next(int slot) {
        return (slot + 2) & mask;
    }

    private static long key(byte[] text, int from, int to) {
        if (to - from <= Long.BYTES) {
            return shortKey(text, from, to - from);
        }
        long hash = 0;
        for (int at = from; at + Long.BYTES < to; at += Long.BYTES) {
            hash = HashChains.mix(hash, (long) LONGS.get(text, at));
        }
        return HashChains.mix(hash, (long) LONGS.get(text, to - Long.BYTES));
    }

    private static long shortKey(byte[] text, int from, int length) {
        if (length > 0 && from + Long.BYTES <= text.length) {
            return (long) LONGS.get(text, from) & (-1L >>> (Long.SIZE - Byte.SIZE * length));
        }
        long key = 0;
        for (int at = from + length - 1; at >= from; at--) {
            key = (key << Byte.SIZE) | Byte.toUnsignedLong(text[at]);
        }
        return key;
    }
}
