package dev.colonnade.internal.kernels.codegen;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Op;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Computes doubles from one row of Java objects, in generated code. It uses nothing off the heap, and is safe to share
/// between threads.
public final class RowFunction {
    /// A part with more could be too long for HotSpot to compile.
    private static final int MAX_OPERATIONS = 200;

    private static final long[] NO_BITS = {};
    private static final Object[] NO_OBJECTS = {};

    private final Part[] parts;
    private final int slots;
    private final int results;

    @SuppressWarnings("ArrayRecordComponent")
    record Part(
            CompiledRow code, long[] knownBits, @Nullable Object[] knownObjects) {}

    /// @param numbers doubles, whose only inputs are `OBJECT` columns below `inputs`
    public RowFunction(List<Expr> numbers, int inputs) {
        var splitting = new Splitting(numbers.stream().map(Graphs.merged()).toList(), inputs);
        parts = IntStream.range(0, splitting.count).mapToObj(splitting::render).toArray(Part[]::new);
        slots = splitting.slots.size();
        results = numbers.size();
    }

    public double[] apply(@Nullable Object[] row) {
        double[] numbers = new double[results];
        long[] bits = slots == 0 ? NO_BITS : new long[slots];
        @Nullable Object[] objects = slots == 0 ? NO_OBJECTS : new Object[slots];
        for (Part part : parts) {
            part.code.run(row, part.knownBits, part.knownObjects, bits, objects, numbers);
        }
        return numbers;
    }

    /// Which part computes each operation and stores each result.
    private static final class Splitting {
        private final List<Expr> numbers;
        private final int inputs;
        private final Map<Expr, Integer> partOf = new HashMap<>();
        private final int[] partOfResult;
        /// The values that another part needs.
        private final Map<Expr, Integer> slots = new LinkedHashMap<>();

        private final int count;
        private int statements;

        Splitting(List<Expr> numbers, int inputs) {
            this.numbers = numbers;
            this.inputs = inputs;
            this.partOfResult = new int[numbers.size()];
            for (int position = 0; position < numbers.size(); position++) {
                Graphs.ordered(List.of(numbers.get(position)), partOf::containsKey)
                        .forEach(this::place);
                partOfResult[position] = statements++ / MAX_OPERATIONS;
                use(numbers.get(position), partOfResult[position]);
            }
            count = Math.ceilDiv(statements, MAX_OPERATIONS);
        }

        /// Only the part that makes a call knows whether it threw.
        private void place(Expr node) {
            if (node.operands().isEmpty() || partOf.containsKey(node)) {
                return;
            }
            int part = node.op() == Op.THROWS
                    ? requireNonNull(partOf.get(node.operand(0)))
                    : statements++ / MAX_OPERATIONS;
            partOf.put(node, part);
            node.operands().forEach(operand -> use(operand, part));
        }

        private void use(Expr node, int part) {
            if (partOf.getOrDefault(node, part) != part) {
                slots.putIfAbsent(node, slots.size());
            }
        }

        Part render(int part) {
            var renderer = new RowRenderer(inputs);
            UnaryOperator<Expr> own = Graphs.substitution(node -> partOf.getOrDefault(node, part) == part
                    ? null
                    : Exprs.column(
                            inputs + requireNonNull(slots.get(node)),
                            node.type().storage()));
            slots.forEach((node, slot) -> {
                if (requireNonNull(partOf.get(node)) == part) {
                    renderer.leave(slot, own.apply(node));
                }
            });
            IntStream.range(0, numbers.size())
                    .filter(position -> partOfResult[position] == part)
                    .forEach(position -> renderer.result(position, own.apply(numbers.get(position))));
            return renderer.compile();
        }
    }
}
