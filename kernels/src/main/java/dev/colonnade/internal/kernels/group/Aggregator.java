package dev.colonnade.internal.kernels.group;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.StringInterner;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Projector;
import dev.colonnade.internal.kernels.loop.Hoisting;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.shape.RecordType;
import dev.colonnade.internal.shape.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Combines the values of equal keys among a program's results. Its state leaves as batches of pairs, each a key and
/// a value of [Combiner#shape], so it can be shuffled or spilled, and merged by another aggregator.
public final class Aggregator implements Resource {
    /// Computes the pairs first, if their keys hold strings that are not yet columns.
    private final @Nullable Projector toPairs;

    /// These and then the codes of strings are extra columns for the table.
    private final List<Tabulated> tabulated;

    private final StringCodes strings;
    private final OffloadingTable table;

    /// @param program gives pairs that are not null, and whose keys [#canGroup]
    /// @param inputColumns how many columns the program's input has
    public Aggregator(Program program, int inputColumns, Combiner combiner, KernelContext context) {

        Shape pairShape = program.result().shape();
        boolean computesStrings = Lists.any(
                fieldsOfPair(program).getFirst().leaves(),
                leaf -> leaf.type() == DataType.STRING && leaf.expr().op() != Op.COLUMN);
        toPairs = computesStrings ? new Projector(program, context) : null;
        Program source = computesStrings ? Program.identity(pairShape) : program;
        int width = computesStrings ? pairShape.columnTypes().size() : inputColumns;

        List<Value> pair = fieldsOfPair(source);
        // A device computes faster than it could be sent the results.
        var hoisting = new Hoisting(part -> !context.placement().hasDevice() && Tabulated.suits(part), width);
        Value key = pair.getFirst().map(hoisting::rewrite);
        tabulated = Lists.map(hoisting.hoisted(), part -> new Tabulated(part, context));
        strings = new StringCodes(key, width + tabulated.size(), context.memory());
        var coded = new Value.Struct(pairShape.javaClass(), List.of(strings.codedKey(), pair.getLast()), Exprs.TRUE);
        table = new OffloadingTable(source.giving(coded), combiner, context);
    }

    private static List<Value> fieldsOfPair(Program program) {
        return ((Value.Struct) program.result()).fields();
    }

    /// Whether keys of a shape are equal exactly when their columns are.
    public static boolean canGroup(Shape key) {
        return switch (key) {
            case Shape.Scalar scalar -> scalar.type() != DataType.OBJECT;
            case Shape.Struct struct ->
                (!struct.javaClass().isRecord()
                                || RecordType.of(struct.javaClass()).hasImplicitEquality())
                        && struct.fields().stream().allMatch(Aggregator::canGroup);
        };
    }

    /// Says about how many rows will come before the next [#drain].
    public void expect(long rows) {
        table.expect(rows);
    }

    /// Takes a batch of any length.
    ///
    /// @throws UserCodeException if the program or the combiner faults, here or at the latest in [#drain]
    public void add(Batch input) {
        if (toPairs != null) {
            toPairs.projectInto(input, this::addWithCodes);
        } else if (tabulated.isEmpty()) {
            addWithCodes(input);
        } else {
            input.forEachSlice(this::addWithTabulated);
        }
    }

    private void addWithTabulated(Batch input) {
        try (Batch parts = Batch.generate(
                        input.rows(),
                        tabulated.size(),
                        part -> tabulated.get(part).compute(input));
                Batch extended = input.with(parts.columns())) {
            addWithCodes(extended);
        }
    }

    private void addWithCodes(Batch source) {
        try (Batch coded = strings.withCodes(source, StringInterner::encode)) {
            table.add(coded);
        }
    }

    /// How many groups are in a hash table: none while the keys are few or close enough to index an array.
    public int hashedGroups() {
        return table.hashedGroups();
    }

    /// How many strings of the keys are in a hash table. Their codes may well index an array.
    public long hashedStrings() {
        return strings.sum(interner -> interner.bytes() > 0 ? interner.size() : 0);
    }

    /// The bytes of the key strings that have been copied.
    public long stringBytes() {
        return strings.sum(StringInterner::bytes);
    }

    /// The off-heap bytes of the hash index, the accumulators and the key strings.
    public long bytes() {
        return table.bytes() + strings.sum(StringInterner::footprint);
    }

    /// The groups so far. Once the reader is closed, the aggregator is empty and can be filled again.
    public BatchReader drain() {
        BatchReader groups = table.drain().map(strings::decode);
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                return groups.next();
            }

            @Override
            public void close() {
                groups.close();
                strings.close();
            }
        };
    }

    @Override
    public void close() {
        if (toPairs != null) {
            toPairs.close();
        }
        tabulated.forEach(Tabulated::close);
        table.close();
        strings.close();
    }
}
