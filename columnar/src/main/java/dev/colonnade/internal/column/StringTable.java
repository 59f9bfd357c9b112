package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;

/// Distinct strings in order of arrival.
final class StringTable implements Resource {
    private static final int EXPECTED_STRINGS = 64;

    private final StringColumnBuilder entries;
    private final HashSlots slots;

    StringTable(MemoryBudget memory) {
        entries = new StringColumnBuilder(EXPECTED_STRINGS, memory);
        slots = new HashSlots(memory);
    }

    int size() {
        return entries.length();
    }

    int bytes() {
        return entries.size();
    }

    /// The bytes of the strings, their offsets and the slots.
    long footprint() {
        return bytes() + 4L * size() + slots.bytes();
    }

    int intern(long address, int length) {
        slots.reserve(size() + 1);
        int hash = hash(address, length);
        int index = probe(hash, address, length);
        if (slots.get(index) == 0) {
            entries.append(address, length);
            slots.set(index, hash, size() - 1);
        }
        return HashSlots.entry(slots.get(index));
    }

    /// The string's number, or -1.
    int find(long address, int length) {
        return size() == 0 ? -1 : HashSlots.entry(slots.get(probe(hash(address, length), address, length)));
    }

    /// The slot that holds the string, or the empty one that would.
    private int probe(int hash, long address, int length) {
        for (int index = hash; ; index++) {
            long slot = slots.get(index);
            if (slot == 0 || (HashSlots.hash(slot) == hash && entries.holds(HashSlots.entry(slot), address, length))) {
                return index;
            }
        }
    }

    private static int hash(long address, int length) {
        long hash = HashSlots.mix(0, length);
        for (int at = 0; at + Long.BYTES < length; at += Long.BYTES) {
            hash = HashSlots.mix(hash, OffHeap.getLong(address + at));
        }
        return HashSlots.finish(HashSlots.mix(hash, OffHeap.lastWord(address, length)));
    }

    /// Hands over the strings, and leaves the table empty.
    StringColumn drain() {
        StringColumn strings = entries.build();
        slots.close();
        return strings;
    }

    @Override
    public void close() {
        entries.close();
        slots.close();
    }
}
