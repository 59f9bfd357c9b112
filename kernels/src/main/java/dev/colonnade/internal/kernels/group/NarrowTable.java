package dev.colonnade.internal.kernels.group;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Range;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.kernels.Kernel;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Reducer;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.loop.StateLayout;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/// Stands in for a dense table that has outgrown the cache, in fewer bytes. Each row of such a table waits for memory,
/// so its size decides its speed.
///
/// Counts and sums of small numbers are longs. Here they are ints that start from zero, and are added to the table
/// before they can overflow. One that only grows also tells which slots are occupied. The other fields are copied here
/// and back, so that no result changes by a bit.
///
/// ```
/// table   │ long sum │ double sum │ long count │ flag │    28 bytes
/// here    │ int │ double sum │ int │                       16 bytes
/// ```
final class NarrowTable implements Resource {
    /// A smaller table stays in a second-level cache as it is.
    private static final long MIN_TABLE_BYTES = 1 << 20;

    /// One that is larger even here misses it about as often.
    private static final long MAX_BYTES = 4 << 20;

    /// The copying pays if no sum can overflow in so many rows for each slot.
    private static final int MIN_ROWS_PER_SLOT = 16;

    private final Program program;
    private final Accumulators table;
    private final Accumulators narrow;
    private final List<Sum> sums;

    /// The field that is not zero once a row has reached a slot: one of the sums, or else a flag after the fields.
    private final int witness;

    private final Kernel kernel;

    /// A narrowed field.
    private static final class Sum {
        final int field;
        final Expr value;

        /// How much more the magnitude may grow.
        double room = Integer.MAX_VALUE;

        Sum(int field, Expr value) {
            this.field = field;
            this.value = value;
        }
    }

    private NarrowTable(
            Program program,
            List<Reducer.Term> terms,
            List<Sum> sums,
            int witness,
            Expr slot,
            Accumulators table,
            KernelContext context) {
        this.program = program;
        this.table = table;
        this.sums = sums;
        this.witness = witness;
        List<Expr> next = next(terms, sums, witness);
        this.narrow = new Accumulators(
                next.stream().map(field -> Exprs.zero(field.type())).toList(), context.memory());
        this.kernel = new Kernel(new Loop.Fold(program.fault(), program.keep(), slot, Exprs.FALSE, next), context);
    }

    /// Whether a table is of a size that may be worth it.
    static boolean mayHelp(Accumulators table) {
        return table.bytes() > MIN_TABLE_BYTES && table.bytes() <= 2 * MAX_BYTES;
    }

    /// A stand-in, if values like those of `sample` make it enough smaller. The table must be left alone until
    /// [#writeBack].
    ///
    /// @param terms how a row changes each field of the table
    static Optional<NarrowTable> of(
            Program program,
            List<Reducer.Term> terms,
            Expr slot,
            Accumulators table,
            Batch sample,
            KernelContext context) {
        var ranges = new Ranges(sample);
        List<Sum> sums = IntStream.range(0, terms.size())
                .filter(field -> isSmallSum(terms.get(field), ranges, table.count()))
                .mapToObj(field -> new Sum(field, terms.get(field).value()))
                .toList();
        int witness = sums.stream()
                .filter(sum -> ranges.of(sum.value).min() > 0)
                .mapToInt(sum -> sum.field)
                .findFirst()
                .orElse(terms.size());
        long stride = StateLayout.of(next(terms, sums, witness)).stride();
        if (4 * stride > 3L * table.stride() || stride * table.count() > MAX_BYTES) {
            return Optional.empty();
        }
        try (var guard = new Scope()) {
            NarrowTable standIn = guard.add(new NarrowTable(program, terms, sums, witness, slot, table, context));
            standIn.copyIn();
            return guard.handOver(Optional.of(standIn));
        }
    }

    private static boolean isSmallSum(Reducer.Term term, Ranges ranges, int slots) {
        return term.reduction().op() == Op.ADD
                && term.value().type() == Type.LONG
                && magnitude(ranges.of(term.value())) * MIN_ROWS_PER_SLOT * slots <= Integer.MAX_VALUE;
    }

    private static double magnitude(Range range) {
        return Math.max(-(double) range.min(), (double) range.max());
    }

    private static List<Expr> next(List<Reducer.Term> terms, List<Sum> sums, int witness) {
        List<Expr> values =
                new ArrayList<>(terms.stream().map(Reducer.Term::value).toList());
        sums.forEach(sum -> values.set(sum.field, Exprs.convert(sum.value, Type.INT)));
        List<Expr> next = new ArrayList<>();
        for (Expr value : values) {
            next.add(Exprs.apply(
                    terms.get(next.size()).reduction().op(), Exprs.state(next.size(), value.type()), value));
        }
        if (witness == terms.size()) {
            next.add(Exprs.of(1));
        }
        return next;
    }

    private IntStream copiedFields() {
        return IntStream.range(0, table.fields()).filter(field -> sums.stream().noneMatch(sum -> sum.field == field));
    }

    private void copyIn() {
        narrow.extendTo(table.count());
        copiedFields().forEach(field -> narrow.copyField(field, table));
    }

    /// Returns false, having taken in nothing, if the rows' values may be too large or of the wrong sign.
    ///
    /// @throws UserCodeException if a row faults
    boolean add(Batch input) {
        var ranges = new Ranges(input);
        for (Sum sum : sums) {
            Range range = ranges.of(sum.value);
            sum.room -= magnitude(range) * input.rows();
            if (sum.room < 0 || (sum.field == witness && range.min() <= 0)) {
                return false;
            }
        }
        if (kernel.run(input, narrow.address(0)) != Loop.NO_FAULT) {
            throw program.firstFault(input).exception();
        }
        return true;
    }

    /// Brings the table up to date. Only closing may follow.
    void writeBack() {
        copiedFields().forEach(field -> table.copyField(field, narrow));
        sums.forEach(sum -> table.addInts(sum.field, narrow));
        table.occupyWhere(witness, narrow);
    }

    long bytes() {
        return narrow.bytes();
    }

    @Override
    public void close() {
        kernel.close();
        narrow.close();
    }
}
