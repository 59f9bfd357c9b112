package dev.colonnade.internal.kernels.codegen;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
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
public final class CallRenderer extends GraphRenderer {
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
        known = nodes.stream()
                .filter(node -> node.op() == Op.PARAMETER
                        || (node.isKnown() && node.type().isHeap()))
                .toList();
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
    protected String define(Expr node, String variable) {
        if (node.isKnown()) {
            return known.contains(node) ? "known" + known.indexOf(node) : JavaSyntax.constant(node);
        }
        if (node.op() == Op.THROWS) {
            return value(node.operand(0)) + "Threw";
        }
        source.line(type(node.type()) + " " + variable + " = " + initial(node) + ";");
        if (node.op() == Op.CALL) {
            call(node, variable);
        }
        return variable;
    }

    private String initial(Expr node) {
        String input = node.readsInput() ? "input" + columns.indexOf(node.index()) : "";
        return switch (node.op()) {
            case VALID -> "!" + input + ".isNull(row)";
            case COLUMN, SEQUENCE ->
                node.type().isHeap() ? input + ".object(row)" : JavaSyntax.fromBits(node.type(), input + ".bits(row)");
            case CALL -> node.type().isHeap() ? "null" : JavaSyntax.constant(Exprs.zero(node.type()));
            default ->
                JavaSyntax.operation(
                        node, node.operands().stream().map(this::value).toList());
        };
    }

    private void call(Expr node, String variable) {
        String threw = variable + "Threw";
        source.line("boolean " + threw + " = false;")
                .begin(node.operand(0).isTrue() ? "" : "if (" + value(node.operand(0)) + ")")
                .line("try { " + variable + " = " + invocation(node) + "; }")
                .line("catch (Exception e) { " + threw + " = true; }");
        if (node.heapFunction().isUnbounded()) {
            source.line("catch (StackOverflowError e) { " + threw + " = true; }");
        }
        source.end();
    }

    private String invocation(Expr node) {
        HeapFunction function = node.heapFunction();
        List<String> arguments = new ArrayList<>();
        for (Class<?> parameter : function.type().parameterList()) {
            // The element class of an array can be the user's.
            boolean isUsers = function.target() instanceof HeapFunction.Target.Element
                    && Object[].class.isAssignableFrom(parameter);
            arguments.add("((" + (isUsers ? "Object[]" : parameter.getCanonicalName()) + ") "
                    + value(node.operand(arguments.size() + 1)) + ")");
        }
        if (!(function.target() instanceof HeapFunction.Target.Invoke(Method method))) {
            return arguments.getFirst() + "[" + arguments.getLast() + "]";
        }
        String receiver = Modifier.isStatic(method.getModifiers())
                ? method.getDeclaringClass().getCanonicalName()
                : arguments.removeFirst();
        return receiver + "." + method.getName() + "(" + String.join(", ", arguments) + ")";
    }

    private static String type(Type type) {
        return type.isHeap() ? "Object" : JavaSyntax.type(type);
    }
}
