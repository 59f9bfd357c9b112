package dev.colonnade.internal.kernels.group;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.Range;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Projector;
import dev.colonnade.internal.kernels.Reducer;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.shape.Shape;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Combines the pairs of a program whose keys have no strings or objects.
///
/// While the keys' range is known and small, one loop does everything. Otherwise the pairs are computed first, which
/// may show that their range is small after all. When keys outgrow the index, the groups are read out as batches and
/// copied into a new one.
final class GroupTable implements Resource {
    /// An array this small is always cheaper than hashing.
    private static final int MIN_DENSE_SLOTS = 1 << 10;

    private static final long MAX_DENSE_BYTES = 32 << 20;

    /// Dense tables are an optimization, so many of them must fit in the budget.
    private static final int DENSE_TABLES_IN_BUDGET = 256;

    private static final int DENSE_SLOTS_PER_ROW = 4;
    private static final int MAX_RESERVED_KEYS = 1 << 16;

    /// A dense table that has taken in this many rows for each slot is likely to get many more.
    private static final int ROWS_PER_SLOT_TO_NARROW = 2;

    private final Program program;
    private final Combiner combiner;
    private final KernelContext context;
    private final Shape groupShape;
    private final Feed fromInput;

    // Most tables need few of these, and preparing them all would take longer than a small job's rows.
    private final Lazy<Feed> fromPairs;
    private final Lazy<Feed> fromGroups;
    private final Lazy<Projector> toPairs;
    private final Lazy<HashIndex> hashIndex;
    private final Lazy<Projector> hashUnpacker;
    private final Lazy<Projector> plainUnpacker;

    private boolean foldsInput;
    private long expectedRows;
    private @Nullable GroupIndex index;
    private @Nullable DenseIndex lastDense;
    private Accumulators accumulators;
    private @Nullable NarrowTable narrow;

    /// Since the last try to narrow the table.
    private long denseRows;

    /// @param context has a device if that may compute the pairs
    GroupTable(Program program, Combiner combiner, KernelContext context) {
        Shape pairShape = program.result().shape();
        this.program = program;
        this.combiner = combiner;
        this.context = context.onCpu();
        Shape keyShape = ((Shape.Struct) pairShape).fields().getFirst();
        groupShape = new Shape.Struct(pairShape.javaClass(), List.of(keyShape, combiner.shape()), false);
        fromInput = feed(program);
        fromPairs = new Lazy<>(() -> feed(Program.identity(pairShape)));
        fromGroups = new Lazy<>(
                () -> new Feed(Program.identity(groupShape), value -> Update.to(value, combiner.shape()), context));
        toPairs = new Lazy<>(() -> new Projector(program, context));
        hashIndex = new Lazy<>(() -> new HashIndex(fromPairs.get().key(), this.context));
        hashUnpacker =
                new Lazy<>(() -> unpacker(hashIndex.get().key(), hashIndex.get().keyColumns()));
        plainUnpacker = new Lazy<>(() -> unpacker(plainKey(), key().size()));
        foldsInput = !context.placement().isRequired();
        accumulators = new Accumulators(combiner.emptyAccumulator(), context.memory());
    }

    private Feed feed(Program pairs) {
        return new Feed(pairs, value -> combiner.update(value, pairs.keep()), context);
    }

    private Projector unpacker(List<Expr> key, int keyColumns) {
        return new Projector(GroupReader.unpacking(groupShape, key, keyColumns), context);
    }

    private List<Expr> plainKey() {
        return Lists.generate(key().size(), field -> Exprs.column(field, DataType.LONG));
    }

    /// Says about how many rows will come before the next [#drain], which decides how large an array is worth clearing.
    void expect(long rows) {
        expectedRows = rows;
    }

    /// How many groups are in a hash table: none while the keys index an array.
    int hashedGroups() {
        return index instanceof HashIndex hashed ? hashed.size() : 0;
    }

    long bytes() {
        return (index instanceof HashIndex hashed ? hashed.bytes() : 0)
                + accumulators.bytes()
                + (narrow == null ? 0 : narrow.bytes());
    }

    /// Takes a batch of any length.
    void add(Batch input) {
        if (input.rows() == 0) {
            return;
        }
        if (foldsInput && fitsArray(fromInput, input)) {
            input.forEachSlice(this::foldDense);
            return;
        }
        foldsInput = false;
        toPairs.get().projectInto(input, this::addPairs);
    }

    private void foldDense(Batch input) {
        GroupIndex dense = requireNonNull(index);
        if (narrow == null && isTimeToNarrow()) {
            denseRows = 0;
            List<Reducer.Term> terms =
                    combiner.terms(((Value.Struct) program.result()).fields().getLast());
            narrow = NarrowTable.of(program, terms, dense.slot(key(), input.width()), accumulators, input, context)
                    .orElse(null);
        }
        if (narrow == null || !narrow.add(input)) {
            widen();
            fromInput.fold(input, dense, accumulators);
            denseRows += input.rows();
        }
    }

    private boolean isTimeToNarrow() {
        return combiner.isFieldWise()
                && NarrowTable.mayHelp(accumulators)
                && denseRows >= (long) ROWS_PER_SLOT_TO_NARROW * accumulators.count();
    }

    private void widen() {
        try (NarrowTable ended = narrow) {
            narrow = null;
            if (ended != null) {
                ended.writeBack();
            }
        }
    }

    /// Takes pairs that are computed already, such as the groups of another table.
    void addPairs(Batch pairs) {
        if (pairs.rows() == 0) {
            return;
        }
        widen();
        if (!fitsArray(fromPairs.get(), pairs) && !(index instanceof HashIndex)) {
            hashIndex.get().reserve((int) Math.min(expectedRows, MAX_RESERVED_KEYS));
            switchTo(hashIndex.get());
        }
        fromPairs.get().fold(pairs, requireNonNull(index), accumulators);
    }

    boolean isEmpty() {
        return index == null;
    }

    /// The integers of an input row's key.
    List<Expr> key() {
        return fromInput.key();
    }

    /// Bounds on the [#key] of a batch's rows.
    List<Range> ranges(Batch input) {
        return fromInput.ranges(input);
    }

    /// Whether the index is dense and covers the batch's keys, after making it so if that is worthwhile.
    private boolean fitsArray(Feed feed, Batch batch) {
        if (index instanceof HashIndex) {
            return false;
        }
        List<Range> needed = feed.ranges(batch);
        if (index instanceof DenseIndex current && current.covers(needed)) {
            return true;
        }
        // After a drain, starting from the last index spares a new kernel.
        Optional<DenseIndex> wider = Optional.ofNullable(lastDense)
                .map(last -> last.widenedTo(needed))
                .filter(this::isWorthClearing)
                .or(() -> Optional.of(new DenseIndex(needed)).filter(exact -> index == null && isWorthClearing(exact)));
        wider.ifPresent(this::switchTo);
        return wider.isPresent();
    }

    private boolean isWorthClearing(DenseIndex dense) {
        long bytes = Math.min(MAX_DENSE_BYTES, context.memory().limit() / DENSE_TABLES_IN_BUDGET);
        long slots = Math.min(bytes / accumulators.stride(), DENSE_SLOTS_PER_ROW * expectedRows);
        return dense.size() <= Math.max(MIN_DENSE_SLOTS, slots);
    }

    private void switchTo(GroupIndex next) {
        try (BatchReader groups = drain()) {
            index = next;
            if (next instanceof DenseIndex dense) {
                lastDense = dense;
                accumulators.extendTo((int) dense.size());
            }
            groups.forEach(batch -> fromGroups.get().fold(batch, next, accumulators));
        }
    }

    /// The pairs for `LONG` columns that hold the integers of a [#key], then the fields of a value.
    Batch unpack(Batch words) {
        return plainUnpacker.get().project(words);
    }

    /// The groups so far. Once the reader is closed, the table is empty and can be filled again.
    BatchReader drain() {
        widen();
        denseRows = 0;
        GroupIndex drained = index == null ? new DenseIndex(List.of()) : index;
        BatchReader reader = new GroupReader(drained, accumulators, context.memory())
                .map(
                        drained instanceof DenseIndex
                                ? this::unpack
                                : words -> hashUnpacker.get().project(words));
        index = null;
        accumulators = new Accumulators(combiner.emptyAccumulator(), context.memory());
        return reader;
    }

    @Override
    public void close() {
        Stream.of(
                        fromInput,
                        fromPairs,
                        fromGroups,
                        toPairs,
                        hashIndex,
                        hashUnpacker,
                        plainUnpacker,
                        accumulators,
                        narrow)
                .filter(Objects::nonNull)
                .forEach(Resource::close);
    }
}
