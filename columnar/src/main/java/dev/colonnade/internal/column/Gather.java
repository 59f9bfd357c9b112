package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.Bitmaps;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Picks rows of a column by position.
public final class Gather {
    private Gather() {}

    /// A column of the rows of `source` at the first `count` of `rows`, in that order.
    public static Column rows(Column source, int[] rows, int count, MemoryBudget memory) {
        try (Column values = values(source, rows, count, memory)) {
            if (!source.mayHaveNulls()) {
                return values.share();
            }
            try (var present = FixedColumn.allocate(DataType.BOOLEAN, count, memory)) {
                gatherBits(source.validity(), rows, count, present.values());
                return values.withValidity(present);
            }
        }
    }

    public static Batch rows(Batch source, int[] rows, int count, MemoryBudget memory) {
        return source.map(count, column -> rows(column, rows, count, memory));
    }

    /// How many of the first `count` of `rows` have at most `maxBytes` of plain text together, but at least one if
    /// there is one. Dictionaries do not count, since picking from them copies no text.
    public static int fitting(Batch source, int[] rows, int count, long maxBytes) {
        List<StringColumn> plain = new ArrayList<>();
        long atMost = 0;
        for (Column column : source.columns()) {
            if (column instanceof StringColumn strings) {
                plain.add(strings);
                atMost += (long) count * strings.longest();
            }
        }
        if (atMost <= maxBytes) {
            return count;
        }
        long bytes = 0;
        for (int index = 0; index < count; index++) {
            for (StringColumn strings : plain) {
                bytes += strings.byteLength(rows[index]);
            }
            if (bytes > maxBytes) {
                return Math.max(1, index);
            }
        }
        return count;
    }

    /// A `LONG` column of one word from each chosen row of a table whose rows are `stride` bytes apart.
    public static Column words(long firstWord, int stride, int[] rows, int count, MemoryBudget memory) {
        var result = FixedColumn.allocate(DataType.LONG, count, memory);
        gatherLongs(firstWord, stride, rows, count, result.values());
        return result;
    }

    private static Column values(Column source, int[] rows, int count, MemoryBudget memory) {
        return switch (source) {
            case DictionaryColumn dictionary ->
                new DictionaryColumn(
                        fixed(dictionary.codes(), rows, count, memory),
                        dictionary.entries().share());
            case StringColumn strings -> strings(strings, rows, count, memory);
            case ObjectColumn objects -> objects(objects, rows, count);
            default -> fixed(source, rows, count, memory);
        };
    }

    private static FixedColumn fixed(Column source, int[] rows, int count, MemoryBudget memory) {
        DataType type = source.type();
        var result = FixedColumn.allocate(type, count, memory);
        long target = result.values();
        switch (source) {
            case FixedColumn fixed when type.width() == 8 -> gatherLongs(fixed.values(), 8, rows, count, target);

            case FixedColumn fixed
            when type.width() > 0 -> gatherInts(fixed.values(), type.width(), rows, count, target);
            case FixedColumn fixed
            when type == DataType.BOOLEAN && count > 0 && fixed.length() <= Long.SIZE ->
                gatherFromWord(OffHeap.getLong(fixed.values()), rows, count, target);
            case FixedColumn fixed when type == DataType.BOOLEAN -> gatherBits(fixed.values(), rows, count, target);
            default -> {
                for (int index = 0; index < count; index++) {
                    type.write(target, index, source.bits(rows[index]));
                }
            }
        }
        return result;
    }

    private static void gatherLongs(long source, long stride, int[] rows, int count, long target) {
        for (int index = 0; index < count; index++) {
            OffHeap.putLong(target + 8L * index, OffHeap.getLong(source + stride * rows[index]));
        }
    }

    private static void gatherInts(long source, int width, int[] rows, int count, long target) {
        for (int index = 0; index < count; index++) {
            NarrowInts.put(target, width, index, NarrowInts.get(source, width, rows[index]));
        }
    }

    private static void gatherBits(long source, int[] rows, int count, long target) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long word = 0;
            for (int index = first, end = Math.min(count, first + Long.SIZE); index < end; index++) {
                int row = rows[index];
                word |= (OffHeap.getLong(source + 8L * (row >>> 6)) >>> row & 1) << index;
            }
            OffHeap.putLong(target + first / Byte.SIZE, word);
        }
    }

    /// For the few bits of a test on a small dictionary. Eight rows at a time do not wait for each other.
    private static void gatherFromWord(long source, int[] rows, int count, long target) {
        int index = 0;
        for (; index <= count - Byte.SIZE; index += Byte.SIZE) {
            long low = (source >>> rows[index] & 1)
                    | (source >>> rows[index + 1] & 1) << 1
                    | (source >>> rows[index + 2] & 1) << 2
                    | (source >>> rows[index + 3] & 1) << 3;
            long high = (source >>> rows[index + 4] & 1)
                    | (source >>> rows[index + 5] & 1) << 1
                    | (source >>> rows[index + 6] & 1) << 2
                    | (source >>> rows[index + 7] & 1) << 3;
            OffHeap.putByte(target + (index >>> 3), (byte) (low | high << 4));
        }
        for (; index < count; index++) {
            Bitmaps.set(target, index, (source >>> rows[index] & 1) != 0);
        }
    }

    private static Column strings(StringColumn source, int[] rows, int count, MemoryBudget memory) {
        try (var builder = new StringColumnBuilder(0, memory)) {
            builder.appendRows(source, rows, count);
            StringColumn picked = builder.build();
            picked.assumeNoLongerThan(source.longest());
            return picked;
        }
    }

    private static Column objects(ObjectColumn source, int[] rows, int count) {
        @Nullable Object[] objects = new Object[count];
        for (int index = 0; index < count; index++) {
            objects[index] = source.object(rows[index]);
        }
        var picked = new ObjectColumn(objects, 0, count, Column.NO_NULLS, List.of());
        picked.assumeClass(source.knownClass());
        return picked;
    }
}
