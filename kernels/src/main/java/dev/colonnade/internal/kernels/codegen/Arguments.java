package dev.colonnade.internal.kernels.codegen;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.SequenceColumn;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.loop.Write;
import dev.colonnade.internal.memory.Bitmaps;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Objects;

/// The numbers that a compiled loop is called with: first one for each input and parameter, then its targets.
///
/// They go by order of first use, so loops that differ only in columns, captured values or targets share one source.
public final class Arguments {
    private static final long ALL_VALID = Arena.global()
            .allocate(Bitmaps.bytes(Batch.MAX_ROWS), Long.BYTES)
            .fill((byte) -1)
            .address();

    private final List<Expr> leaves;
    private final List<Integer> targets;

    /// For each leaf that is a parameter, its place among those of the whole loop.
    private final int[] places;

    Arguments(Loop loop, List<Expr> parameters) {
        leaves = Graphs.ordered(loop.exprs()).stream()
                .filter(node -> node.readsInput() || node.op() == Op.PARAMETER)
                .toList();
        places = leaves.stream().mapToInt(parameters::indexOf).toArray();
        targets = loop instanceof Loop.Scan scan
                ? scan.writes().stream().map(Write::target).toList()
                : List.of(0);
    }

    /// The variable that holds a parameter, or the address or start of an input.
    public String name(Expr leaf) {
        return (leaf.op() == Op.PARAMETER ? "parameter" : "input")
                + Objects.checkIndex(leaves.indexOf(leaf), leaves.size());
    }

    /// The variable that holds the address of a target.
    public String targetName(int target) {
        return "target" + targets.indexOf(target);
    }

    /// Declares the variables, from `long[] arguments`.
    public void declare(Source source) {
        int position = 0;
        for (Expr leaf : leaves) {
            Type type = leaf.op() == Op.PARAMETER ? leaf.type() : Type.LONG;
            source.line(JavaSyntax.type(type) + " " + name(leaf) + " = "
                    + JavaSyntax.fromBits(type, "arguments[" + position++ + "]") + ";");
        }
        for (int target : targets) {
            source.line("long " + targetName(target) + " = arguments[" + position++ + "];");
        }
    }

    long[] values(List<Column> columns, List<Expr> parameters, long[] addresses) {
        long[] values = new long[leaves.size() + targets.size()];
        int position = 0;
        for (Expr leaf : leaves) {
            values[position] = leaf.op() == Op.PARAMETER
                    ? parameters.get(places[position]).bits()
                    : input(leaf.op(), columns.get(leaf.index()));
            position++;
        }
        for (int target : targets) {
            values[position++] = addresses[target];
        }
        return values;
    }

    private static long input(Op op, Column column) {
        return switch (op) {
            case VALID -> column.mayHaveNulls() ? column.validity() : ALL_VALID;
            case SEQUENCE -> ((SequenceColumn) column).start();
            default -> ((FixedColumn) column).values();
        };
    }
}
