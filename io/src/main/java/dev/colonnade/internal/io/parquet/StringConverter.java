package dev.colonnade.internal.io.parquet;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.column.StringColumnBuilder;
import dev.colonnade.internal.column.StringInterner;
import dev.colonnade.internal.io.BadValueException;
import dev.colonnade.internal.io.Utf8Validator;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.hardwood.reader.BinaryDictionary;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Keeps dictionary-encoded values as codes, over one column of entries for each column chunk.
final class StringConverter implements Converter {
    /// An entry's offset, and its place in the table that finds repeats.
    private static final int BYTES_PER_ENTRY = 32;

    private final long maxDictionaryBytes;
    private final MemoryBudget memory;
    private final Utf8Validator utf8 = new Utf8Validator();
    private @Nullable BinaryDictionary dictionary;
    /// Null if the dictionary is too large to copy, or holds an entry that is not text. Whether any row uses that,
    /// plain reading finds out.
    private @Nullable StringColumn entries;
    /// Our code for each of the file's ids, since its entries may repeat. Index 0 is for -1, the id of a null.
    private int[] codeOfId = {};

    private int[] remapped = {};

    StringConverter(long maxDictionaryBytes, MemoryBudget memory) {
        this.maxDictionaryBytes = maxDictionaryBytes;
        this.memory = memory;
    }

    @Override
    public int rowsWithin(Values values, long bytes) {
        if (!isBinary(values) || entriesOf(values) != null) {
            return Math.clamp(bytes / Integer.BYTES, 1, values.rows());
        }
        int[] starts = values.source().getBinaryStarts();
        int[] ends = values.source().getBinaryEnds();
        int rows = 0;
        for (long total = 0; rows < values.rows() && total < bytes; rows++) {
            total += Integer.BYTES + ends[values.from() + rows] - starts[values.from() + rows];
        }
        return rows;
    }

    /// A column of nothing but nulls may have any physical type.
    private static boolean isBinary(Values values) {
        return switch (values.source().getColumnSchema().type()) {
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> true;
            default -> false;
        };
    }

    @Override
    public Column convert(Values values) {
        StringColumn shared = isBinary(values) ? entriesOf(values) : null;
        return shared == null ? plain(values) : new DictionaryColumn(codes(values, shared.length()), shared.share());
    }

    private StringColumn plain(Values values) {
        try (var strings = new StringColumnBuilder(values.rows(), memory)) {
            int nextNull = values.nextNull(0);
            for (int row = 0; row < values.rows(); row++) {
                if (row == nextNull) {
                    strings.appendNull();
                    nextNull = values.nextNull(row + 1);
                } else {
                    append(values.bytes(), values.start(row), values.end(row), strings);
                }
            }
            return strings.build();
        }
    }

    private void append(byte[] bytes, int from, int to, StringColumnBuilder strings) {
        utf8.check(bytes, from, to);
        strings.append(bytes, from, to - from);
    }

    private FixedColumn codes(Values values, int entryCount) {
        int[] ids = values.source().getDictionaryIds();
        boolean idsAreCodes =
                entryCount == codeOfId.length - 1 && allBelow(ids, values.from(), values.rows(), entryCount);
        int[] codes = idsAreCodes ? ids : remap(ids, values.from(), values.rows());
        int from = idsAreCodes ? values.from() : 0;
        return FixedConverter.column(
                DataType.INT,
                values,
                memory,
                target -> MemorySegment.copy(
                        codes, from, OffHeap.MEMORY, ValueLayout.JAVA_INT_UNALIGNED, target, values.rows()));
    }

    /// Whether no id is negative or reaches `limit`. Either sets a sign bit, which makes for a vectorized loop.
    private static boolean allBelow(int[] ids, int from, int rows, int limit) {
        int signs = 0;
        for (int row = from; row < from + rows; row++) {
            signs |= ids[row] | (limit - 1 - ids[row]);
        }
        return signs >= 0;
    }

    private int[] remap(int[] ids, int from, int rows) {
        if (remapped.length < rows) {
            remapped = new int[rows];
        }
        for (int row = 0; row < rows; row++) {
            remapped[row] = codeOfId[ids[from + row] + 1];
        }
        return remapped;
    }

    /// The entries that the values are codes into, or null if they must be read as plain strings.
    @SuppressWarnings("ReferenceEquality") // Hardwood hands out one object for each column chunk.
    private @Nullable StringColumn entriesOf(Values values) {
        BinaryDictionary current = values.source().getBinaryDictionary();
        if (current != dictionary) {
            close();
            dictionary = current;
            entries = current != null && fits(current) ? distinctEntries(current) : null;
        }
        return entries;
    }

    private boolean fits(BinaryDictionary source) {
        long bytes = 0;
        for (int id = 0; id < source.size() && bytes <= maxDictionaryBytes; id++) {
            bytes += BYTES_PER_ENTRY + source.getBinary(id).length;
        }
        return bytes <= maxDictionaryBytes;
    }

    private @Nullable StringColumn distinctEntries(BinaryDictionary source) {
        try (var strings = new StringColumnBuilder(source.size(), memory);
                var interner = new StringInterner(memory)) {
            for (int id = 0; id < source.size(); id++) {
                byte[] entry = source.getBinary(id);
                append(entry, 0, entry.length, strings);
            }
            try (StringColumn all = strings.build();
                    FixedColumn interned = interner.encode(all)) {
                codeOfId = new int[source.size() + 1];
                Arrays.setAll(codeOfId, index -> index == 0 ? 0 : (int) interned.bits(index - 1));
            }
            return interner.entries();
        } catch (BadValueException _) {
            return null;
        }
    }

    @Override
    public void close() {
        dictionary = null;
        if (entries != null) {
            entries.close();
            entries = null;
        }
    }
}
