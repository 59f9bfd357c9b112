package dev.colonnade.internal.kernels.codegen;

import dev.colonnade.internal.expr.Bits;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Type;
import java.util.ArrayList;
import java.util.List;

/// Renders one part of a [RowFunction]. A `COLUMN` below `inputs` is an element of the row, and any other is what an
/// earlier part has left.
final class RowRenderer extends HeapRenderer {
    private final int inputs;
    private final List<Expr> known = new ArrayList<>();

    RowRenderer(int inputs) {
        super(LoopCompiler.beginClass(CompiledRow.class, Bits.class.getName()));
        this.inputs = inputs;
        source.begin(
                "public void run(Object[] row, long[] knownBits, Object[] knownObjects, long[] bits, Object[] objects,"
                        + " double[] results)");
    }

    void result(int position, Expr number) {
        source.line("results[" + position + "] = " + value(number) + ";");
    }

    /// Leaves a value for later parts, which read it as the column `inputs + slot`.
    void leave(int slot, Expr node) {
        String value = value(node);
        source.line(
                node.type().isHeap()
                        ? "objects[" + slot + "] = " + value + ";"
                        : "bits[" + slot + "] = " + (node.type().isIntegral() ? value : "Bits.of(" + value + ")")
                                + ";");
    }

    RowFunction.Part compile() {
        return new RowFunction.Part(
                LoopCompiler.compile(source.end().end().toString(), CompiledRow.class),
                known.stream().mapToLong(Expr::bits).toArray(),
                known.stream().map(Expr::object).toArray());
    }

    @Override
    String passed(Expr parameter) {
        known.add(parameter);
        return element(parameter.type(), "knownBits", "knownObjects", known.size() - 1);
    }

    @Override
    String read(Expr input) {
        return input.index() < inputs
                ? "row[" + input.index() + "]"
                : element(input.type(), "bits", "objects", input.index() - inputs);
    }

    private static String element(Type type, String bits, String objects, int index) {
        return type.isHeap()
                ? objects + "[" + index + "]"
                : "(" + JavaSyntax.fromBits(type, bits + "[" + index + "]") + ")";
    }
}
