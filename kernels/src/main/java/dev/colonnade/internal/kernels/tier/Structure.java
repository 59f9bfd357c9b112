package dev.colonnade.internal.kernels.tier;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.loop.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A loop written out as numbers, in which nodes refer to each other by position. Two are equal if their loops differ
/// in nothing but the values of their parameters.
@SuppressWarnings("EnumOrdinal") // The numbers never leave this JVM.
final class Structure {
    private final int columns;
    private final int targets;
    private final int operations;
    private final List<Expr> parameters = new ArrayList<>();
    private long[] numbers = new long[64];
    private int length;
    private int hash;

    /// @param columns how many input columns the loop's batches have
    /// @param targets how many targets its caller gives
    Structure(Loop loop, int columns, int targets) {
        this.columns = columns;
        this.targets = targets;
        List<Expr> roots = loop.exprs();
        List<Expr> nodes = Graphs.ordered(roots);
        operations = nodes.size();
        add(columns);
        add(targets);
        add(operations);
        Map<Expr, Integer> positions = HashMap.newHashMap(operations);
        for (Expr node : nodes) {
            positions.put(node, positions.size());
            add(node);
            add(node.operands(), positions);
        }
        add(roots, positions);
        if (loop instanceof Loop.Scan scan) {
            add(scan.writes().size());
            scan.writes().forEach(this::add);
        }
    }

    private void add(Expr node) {
        int detail = node.object() == null ? -1 : ((Enum<?>) node.object()).ordinal();
        add((long) detail << Integer.SIZE
                | node.op().ordinal() << Short.SIZE
                | node.type().ordinal());
        if (node.op() == Op.PARAMETER) {
            parameters.add(node);
        } else {
            add(node.bits());
        }
    }

    private void add(List<Expr> nodes, Map<Expr, Integer> positions) {
        add(nodes.size());
        for (Expr node : nodes) {
            add(requireNonNull(positions.get(node)));
        }
    }

    private void add(Write write) {
        add(write.target());
        add(
                switch (write) {
                    case Write.Store store -> store.type().ordinal();
                    case Write.Reduce reduce -> ~reduce.reduction().ordinal();
                });
    }

    private void add(long number) {
        numbers = length < numbers.length ? numbers : Arrays.copyOf(numbers, 2 * length);
        numbers[length++] = number;
        hash = 31 * hash + Long.hashCode(number);
    }

    int columns() {
        return columns;
    }

    int targets() {
        return targets;
    }

    int operations() {
        return operations;
    }

    /// In an order that is the same for equal structures.
    List<Expr> parameters() {
        return parameters;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Structure that && Arrays.equals(numbers, 0, length, that.numbers, 0, that.length);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
