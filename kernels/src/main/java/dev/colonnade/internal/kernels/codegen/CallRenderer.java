package dev.colonnade.internal.kernels.codegen;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/// Renders expressions over strings and objects as a loop that calls the JDK's methods directly, so that HotSpot can
/// inline them as it would in the lambda. `Integer.parseInt(s)` becomes:
///
/// ```java
/// Object v1 = input0.object(row);
/// int v2 = 0;
/// boolean v2Threw = false;
/// try { v2 = java.lang.Integer.parseInt((java.lang.String) v1); } catch (Exception e) { v2Threw = true; }
/// result0.appendBits(v2);
/// ```
///
/// Only the JDK's and the engine's names enter the source. Strings are arguments, even constant ones.
public final class CallRenderer extends HeapRenderer {
    /// Beyond this, the method could be too long for HotSpot to compile.
    private static final int MAX_NODES = 200;

    private final List<Expr> known;
    private final List<Integer> columns;

    /// @param known what to pass as [CompiledCalls#run]'s `known`
    /// @param columns the input columns to pass, in order
    public record Rendered(String source, List<Expr> known, List<Integer> columns, int operations) {
        public CompiledCalls compile() {
            return LoopCompiler.compile(source, CompiledCalls.class);
        }
    }

    private CallRenderer(List<Expr> nodes) {
        super(LoopCompiler.beginClass(
                CompiledCalls.class, Column.class.getPackageName() + ".*", Expr.class.getPackageName() + ".*"));
        known = nodes.stream().filter(HeapRenderer::isPassed).toList();
        columns = nodes.stream()
                .filter(Expr::readsInput)
                .map(Expr::index)
                .distinct()
                .toList();
    }

    public static boolean isTooLong(List<Expr> exprs) {
        return Graphs.ordered(exprs).size() > MAX_NODES;
    }

    /// Nothing if the expressions are too many or have a call that cannot be written out.
    public static Optional<Rendered> render(List<Expr> exprs) {
        List<Expr> nodes = Graphs.ordered(exprs);
        if (isTooLong(exprs)
                || nodes.stream()
                        .anyMatch(node -> node.op() == Op.CALL
                                && node.heapFunction().target() instanceof HeapFunction.Target.Opaque)) {
            return Optional.empty();
        }
        var renderer = new CallRenderer(nodes);
        renderer.renderRun(exprs);
        return Optional.of(
                new Rendered(renderer.source.end().toString(), renderer.known, renderer.columns, nodes.size()));
    }

    private void renderRun(List<Expr> exprs) {
        source.begin("public void run(Column[] inputs, Expr[] known, ColumnBuilder[] results, int from, int to,"
                + " long maxText)");
        for (int index = 0; index < columns.size(); index++) {
            source.line("Column input" + index + " = inputs[" + index + "];");
        }
        for (int index = 0; index < known.size(); index++) {
            Type type = known.get(index).type();
            String element = "known[" + index + "]";
            source.line(type(type) + " known" + index + " = "
                    + (type.isHeap() ? element + ".object()" : JavaSyntax.fromBits(type, element + ".bits()")) + ";");
        }
        source.begin("for (int row = from; row < to; row++)");
        var text = new StringJoiner(" + ");
        for (int index = 0; index < exprs.size(); index++) {
            source.line(append(exprs.get(index), "results[" + index + "]"));
            if (exprs.get(index).type() == Type.STRING) {
                text.add("(long) ((StringColumnBuilder) results[" + index + "]).size()");
            }
        }
        if (text.length() > 0) {
            source.line("if (" + text + " > maxText) return;");
        }
        source.end().end();
    }

    private String append(Expr expr, String builder) {
        String value = value(expr);
        return switch (expr.type()) {
            case STRING -> "((StringColumnBuilder) " + builder + ").append(orEmpty(" + value + "));";
            case OBJECT -> "((ObjectColumnBuilder) " + builder + ").append(" + value + ");";
            case INT, LONG -> "((FixedColumnBuilder) " + builder + ").appendBits(" + value + ");";
            case BOOLEAN, FLOAT, DOUBLE -> "((FixedColumnBuilder) " + builder + ").appendBits(Bits.of(" + value + "));";
        };
    }

    @Override
    String passed(Expr parameter) {
        return "known" + known.indexOf(parameter);
    }

    @Override
    String read(Expr node) {
        String input = "input" + columns.indexOf(node.index());
        if (node.op() == Op.VALID) {
            return "!" + input + ".isNull(row)";
        }
        return node.type().isHeap() ? input + ".object(row)" : JavaSyntax.fromBits(node.type(), input + ".bits(row)");
    }
}
