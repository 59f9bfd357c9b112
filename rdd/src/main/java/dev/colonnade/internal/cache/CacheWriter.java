package dev.colonnade.internal.cache;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.block.Block;
import dev.colonnade.internal.block.BlockWriter;
import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchBuilder;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.ColumnBuilder;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.NarrowIntsBuilder;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.column.StringColumnBuilder;
import dev.colonnade.internal.column.StringInterner;
import dev.colonnade.internal.memory.HeapPressure;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Builds the block of a cached partition.
///
/// Repeated strings become codes into one dictionary for as much of the partition as memory allows. It is not shared
/// with other partitions, because codes would then depend on which thread came first, and with them the order of
/// groups.
public final class CacheWriter implements Resource {
    private static final int MAX_CHUNK_ROWS = 1 << 18;

    /// A batch this long suggests that many more will follow.
    private static final int LONG_BATCH_ROWS = 1 << 10;

    /// A column of strings is given up on if it has about as many entries as rows, after this many rows.
    private static final int DICTIONARY_TRIAL_ROWS = 1 << 17;

    private static final double MAX_ENTRIES_PER_ROW = 0.95;
    private static final int MAX_DICTIONARY_BYTES = 256 << 20;

    /// So few that they cannot make the next section fail its trial.
    private static final int MAX_CONTINUED_ENTRIES = DICTIONARY_TRIAL_ROWS / 4;

    private final MemoryBudget memory;
    private final BlockWriter block;

    private @Nullable Section section;

    private CacheWriter(BlockWriter block, MemoryBudget memory) {
        this.block = block;
        this.memory = memory;
    }

    /// The block's segments have at most [Batch#MAX_ROWS] rows.
    public static Block write(RowReader rows, BlockWriter block, MemoryBudget memory) {
        try (rows;
                var writer = new CacheWriter(block, memory)) {
            rows.forEach(writer::add);
            if (writer.section != null) {
                writer.section.moveToBlock();
            }
            return block.finish();
        }
    }

    private void add(Rows rows) {
        if (section == null || !section.shape.equals(rows.shape())) {
            List<DataType> types = rows.shape().columnTypes();
            startSection(
                    rows.shape(),
                    Lists.indicesWhere(
                            types.size(),
                            column -> types.get(column) == DataType.STRING
                                    && mayRepeat(rows.batch().column(column))),
                    rows.count());
        }
        if (requireNonNull(section).isBetterEndedBefore(rows.batch())) {
            startSection(rows.shape(), List.copyOf(section.interners.keySet()), rows.count());
        }
        Section current = requireNonNull(section);
        current.add(rows.batch());
        List<Integer> worthCoding = current.columnsWorthCoding();
        if (worthCoding.size() < current.interners.size() || current.holdsTooMuch()) {
            startSection(current.shape, worthCoding, rows.count());
        }
    }

    private static boolean mayRepeat(Column strings) {
        return !(strings instanceof StringColumn plain && plain.rarelyRepeats());
    }

    private void startSection(Shape shape, List<Integer> codedColumns, int batchRows) {
        try (var scope = new Scope()) {
            Section next = scope.add(new Section(shape, codedColumns, batchRows >= LONG_BATCH_ROWS));
            try (Section ended = section) {
                section = null;
                if (ended != null) {
                    ended.moveToBlock();
                    ended.handDictionariesTo(next);
                }
            }
            section = scope.handOver(next);
        }
    }

    @Override
    public void close() {

        if (section != null) {
            section.close();
        }
    }

    /// Chunks of one shape that share their dictionaries. They hold bare codes until the dictionaries are complete.
    private final class Section implements Resource {
        private final Shape shape;
        private final Map<Integer, StringInterner> interners = new HashMap<>();
        private final Set<Integer> failedTrial = new HashSet<>();
        private final List<DataType> types;

        /// A power of two, which fills a buffer exactly.
        private final int chunkRows;

        private final List<Batch> full = new ArrayList<>();
        private final BatchBuilder builder;
        private long rows;
        private long fullBytes;

        Section(Shape shape, List<Integer> codedColumns, boolean expectsFullChunks) {
            this.shape = shape;
            this.types = new ArrayList<>(shape.columnTypes());
            for (int column : codedColumns) {
                interners.put(column, new StringInterner(memory));
                types.set(column, DataType.INT);
            }
            long rowBytes = Math.max(1, Lists.sum(types, DataType::width));
            chunkRows =
                    Math.clamp(Long.highestOneBit(memory.workingBytes() / rowBytes), Batch.MAX_ROWS, MAX_CHUNK_ROWS);
            builder = newBuilder(expectsFullChunks ? chunkRows : 0);
        }

        private BatchBuilder newBuilder(int expectedRows) {
            return new BatchBuilder(Lists.generate(
                    types.size(),
                    column -> interners.containsKey(column)
                            ? new NarrowIntsBuilder(DataType.BYTE, expectedRows, memory)
                            : ColumnBuilder.of(types.get(column), expectedRows, memory)));
        }

        void add(Batch batch) {
            try (Batch coded = Batch.generate(batch.rows(), batch.width(), column -> encode(batch, column))) {
                int fitting = Math.min(coded.rows(), chunkRows - builder.rows());
                builder.append(coded, 0, fitting);
                if (builder.rows() == chunkRows || builder.bytes() >= memory.workingBytes()) {
                    fullBytes += builder.bytes();
                    full.add(builder.build());

                    builder.append(coded, fitting, coded.rows());
                }
            }
            rows += batch.rows();
            if (interners.isEmpty()) {
                moveFullChunks();
            }
        }

        /// Whether a long run of rows in one large dictionary is followed by those of another, as when partitions are
        /// put together. A new section adopts that too, where this one would hash them both.
        boolean isBetterEndedBefore(Batch batch) {
            return rows >= DICTIONARY_TRIAL_ROWS
                    && interners.entrySet().stream()
                            .anyMatch(entry -> entry.getValue().size() > MAX_CONTINUED_ENTRIES
                                    && batch.column(entry.getKey()) instanceof DictionaryColumn next
                                    && entry.getValue().hasAdoptedOtherThan(next.entries()));
        }

        /// Nothing that a section holds can be evicted.
        boolean holdsTooMuch() {
            return fullBytes + Lists.sum(interners.values(), StringInterner::bytes) > memory.bytesPerTask() / 8
                    || (types.contains(DataType.OBJECT) && HeapPressure.isHigh());
        }

        private Column encode(Batch batch, int column) {
            StringInterner interner = interners.get(column);
            return interner == null ? batch.column(column).share() : interner.encode(batch.column(column));
        }

        List<Integer> columnsWorthCoding() {
            return Lists.map(
                    Lists.filter(List.copyOf(interners.entrySet()), entry -> isWorthKeeping(entry.getValue())),
                    Map.Entry::getKey);
        }

        /// An adopted dictionary has cost nothing, however large it is.
        private boolean isWorthKeeping(StringInterner interner) {
            return interner.bytes() == 0 || (!rarelyRepeats(interner) && interner.bytes() < MAX_DICTIONARY_BYTES);
        }

        private boolean rarelyRepeats(StringInterner interner) {
            return rows >= DICTIONARY_TRIAL_ROWS && interner.size() >= MAX_ENTRIES_PER_ROW * rows;
        }

        void moveToBlock() {
            interners.forEach((column, interner) -> {
                if (interner.bytes() > 0 && rarelyRepeats(interner)) {
                    failedTrial.add(column);
                }
            });
            if (builder.rows() > 0) {
                full.add(builder.rows() <= chunkRows / 2 ? trimmed() : builder.build());
            }
            moveFullChunks();
        }

        /// Small dictionaries go on, so that a reader, and a GPU that holds the codes, need not translate them.
        void handDictionariesTo(Section next) {
            next.interners.forEach((column, successor) -> {
                StringInterner interner = interners.get(column);
                if (interner != null && shape.equals(next.shape) && interner.size() <= MAX_CONTINUED_ENTRIES) {
                    try (StringColumn entries = interner.entries()) {
                        if (entries.bytes() <= memory.bytesPerTask() / 64) {
                            successor.adopt(entries);
                        }
                    }
                }
            });
        }

        /// The last chunk, in buffers of its own size rather than that of a full one.
        private Batch trimmed() {
            try (Batch loose = builder.build();
                    var tight = newBuilder(loose.rows())) {
                tight.append(loose, 0, loose.rows());
                return tight.build();
            }
        }

        private void moveFullChunks() {
            while (!full.isEmpty()) {
                try (Batch coded = full.removeFirst()) {
                    Batch chunk = Batch.generate(coded.rows(), coded.width(), column -> decode(coded, column));
                    chunk.columns().forEach(Column::markCached);
                    block.add(
                            new Rows(shape, chunk),
                            IntStream.rangeClosed(0, Math.ceilDiv(chunk.rows(), Batch.MAX_ROWS))
                                    .map(segment -> Math.min(segment * Batch.MAX_ROWS, chunk.rows()))
                                    .toArray());
                }
            }
            fullBytes = 0;
        }

        /// A column that failed its trial is made plain again, or every reader would have its dictionary to deal with.
        private Column decode(Batch coded, int column) {
            StringInterner interner = interners.get(column);
            if (interner == null) {
                if (coded.column(column) instanceof StringColumn plain) {
                    plain.markRarelyRepeating();
                }
                return coded.column(column).share();
            }
            try (Column strings = interner.decode((FixedColumn) coded.column(column));
                    var plain = new StringColumnBuilder(strings.length(), memory)) {
                if (!failedTrial.contains(column)) {
                    return strings.share();
                }
                plain.append(strings, 0, strings.length());
                StringColumn built = plain.build();
                built.markRarelyRepeating();
                return built;
            }
        }

        @Override
        public void close() {
            builder.close();
            full.forEach(Batch::close);
            interners.values().forEach(StringInterner::close);
        }
    }
}
