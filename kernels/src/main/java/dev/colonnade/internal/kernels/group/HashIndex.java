package dev.colonnade.internal.kernels.group;

import static dev.colonnade.internal.expr.Exprs.apply;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.Gather;
import dev.colonnade.internal.column.GrowingBuffer;
import dev.colonnade.internal.column.HashSlots;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Projector;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;
import java.util.ArrayList;
import java.util.List;

/// For any keys: they are packed into 64-bit words and found by linear probing. Slots are given out in order of
/// arrival, so the output order does not depend on the table's size.
final class HashIndex implements GroupIndex, Resource {
    /// For each word, the integers of the key that it holds: one long, or one or two ints.
    private final List<List<Integer>> fieldsOfWord = new ArrayList<>();

    private final int fieldCount;
    private final Projector packer;
    private final HashSlots table;
    private final GrowingBuffer keys;
    private final MemoryBudget memory;
    private int size;

    /// @param key over the columns of the batches that [#lookUp] will be given
    HashIndex(List<Expr> key, KernelContext context) {
        fieldCount = key.size();
        List<Integer> halfFull = null;
        for (int field = 0; field < key.size(); field++) {
            if (key.get(field).type() == Type.INT && halfFull != null) {
                halfFull.add(field);
                halfFull = null;
            } else {
                fieldsOfWord.add(new ArrayList<>(List.of(field)));
                halfFull = key.get(field).type() == Type.INT ? fieldsOfWord.getLast() : halfFull;
            }
        }
        List<Value> words = fieldsOfWord.stream()
                .<Value>map(fields -> Value.of(pack(fields, key)))
                .toList();
        packer = new Projector(
                new Program(Exprs.TRUE, List.of(), new Value.Struct(Record.class, words, Exprs.TRUE)), context);
        memory = context.memory();
        table = new HashSlots(memory);
        keys = new GrowingBuffer(0, memory);
    }

    private static Expr pack(List<Integer> fields, List<Expr> key) {
        Expr first = Exprs.convert(key.get(fields.getFirst()), Type.LONG);
        if (fields.size() == 1) {
            return first;
        }
        Expr second = Exprs.convert(key.get(fields.getLast()), Type.LONG);
        return Exprs.or(Exprs.and(first, Exprs.of(0xFFFF_FFFFL)), apply(Op.SHIFT_LEFT, second, Exprs.of(Integer.SIZE)));
    }

    /// The key of a row whose first columns came from [#keyColumn]. Each integer may be wider than it was.
    List<Expr> key() {
        Expr[] key = new Expr[fieldCount];
        for (int word = 0; word < fieldsOfWord.size(); word++) {
            List<Integer> fields = fieldsOfWord.get(word);
            Expr packed = Exprs.column(word, DataType.LONG);
            key[fields.getLast()] = apply(Op.SHIFT_RIGHT, packed, Exprs.of(Integer.SIZE));
            key[fields.getFirst()] = packed;
        }
        return List.of(key);
    }

    int size() {
        return size;
    }

    long bytes() {
        return table.bytes() + (long) keyBytes() * size;
    }

    /// Makes room for `count` keys in all.
    void reserve(int count) {
        table.reserve(count);
        keys.reserve((long) keyBytes() * count);
    }

    private int keyBytes() {
        return fieldsOfWord.size() * Long.BYTES;
    }

    /// The slot of each row's key, new keys included. It is the column that [#slot] reads.
    FixedColumn lookUp(Batch batch) {
        reserve(size + batch.rows());
        try (Batch words = packer.project(batch)) {
            long[] addresses = words.columns().stream()
                    .mapToLong(word -> ((FixedColumn) word).values())
                    .toArray();
            var slots = FixedColumn.allocate(DataType.INT, batch.rows(), memory);
            if (addresses.length == 1) {
                lookUpWords(addresses[0], batch.rows(), slots.values());
            } else {
                lookUpKeys(addresses, batch.rows(), slots.values());
            }
            return slots;
        }
    }

    private void lookUpWords(long words, int rows, long slots) {
        long stored = keys.address();
        for (int row = 0; row < rows; row++) {
            long word = OffHeap.getLong(words + 8L * row);
            int hash = HashSlots.finish(HashSlots.mix(0, word));
            int index = hash;
            long slot = table.get(index);
            while (slot != 0
                    && (HashSlots.hash(slot) != hash || OffHeap.getLong(stored + 8L * HashSlots.entry(slot)) != word)) {
                slot = table.get(++index);
            }
            if (slot == 0) {
                OffHeap.putLong(stored + 8L * size, word);
            }
            OffHeap.putInt(slots + 4L * row, slot == 0 ? add(index, hash) : HashSlots.entry(slot));
        }
    }

    /// Each key is first written where it belongs if it is new, which also lines it up for comparing.
    private void lookUpKeys(long[] words, int rows, long slots) {
        int keyBytes = keyBytes();
        for (int row = 0; row < rows; row++) {
            long key = keyAddress(size);
            long mixed = 0;
            for (int column = 0; column < words.length; column++) {
                long word = OffHeap.getLong(words[column] + 8L * row);
                OffHeap.putLong(key + 8L * column, word);
                mixed = HashSlots.mix(mixed, word);
            }
            int hash = HashSlots.finish(mixed);
            int index = hash;
            long slot = table.get(index);
            while (slot != 0
                    && (HashSlots.hash(slot) != hash
                            || !OffHeap.equal(keyAddress(HashSlots.entry(slot)), key, keyBytes))) {
                slot = table.get(++index);
            }
            OffHeap.putInt(slots + 4L * row, slot == 0 ? add(index, hash) : HashSlots.entry(slot));
        }
    }

    /// Writes the slot of each row's key to `slots`, or -1 if it has none.
    void find(Batch batch, int[] slots) {
        reserve(size + 1);
        try (Batch words = packer.project(batch)) {
            long key = keyAddress(size);
            for (int row = 0; row < batch.rows(); row++) {
                long mixed = 0;
                for (int column = 0; column < words.width(); column++) {
                    long word = words.column(column).bits(row);
                    OffHeap.putLong(key + 8L * column, word);
                    mixed = HashSlots.mix(mixed, word);
                }
                int hash = HashSlots.finish(mixed);
                int index = hash;
                long slot = table.get(index);
                while (slot != 0
                        && (HashSlots.hash(slot) != hash
                                || !OffHeap.equal(keyAddress(HashSlots.entry(slot)), key, keyBytes()))) {
                    slot = table.get(++index);
                }
                slots[row] = HashSlots.entry(slot);
            }
        }
    }

    private int add(int index, int hash) {
        table.set(index, hash, size);
        return size++;
    }

    private long keyAddress(int slot) {
        return keys.address() + (long) keyBytes() * slot;
    }

    @Override
    public Expr slot(List<Expr> key, int columns) {
        return Exprs.column(columns, DataType.INT);
    }

    @Override
    public int keyColumns() {
        return fieldsOfWord.size();
    }

    @Override
    public Column keyColumn(int word, int[] slots, int count, MemoryBudget memory) {
        return Gather.words(keys.address() + 8L * word, keyBytes(), slots, count, memory);
    }

    @Override
    public void clear() {
        table.close();
        keys.close();
        size = 0;
    }

    @Override
    public void close() {
        packer.close();
        clear();
    }
}
