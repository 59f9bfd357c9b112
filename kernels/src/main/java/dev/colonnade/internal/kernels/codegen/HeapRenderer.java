package dev.colonnade.internal.kernels.codegen;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/// What the renderers of scalar code with strings, objects and calls share.
abstract class HeapRenderer extends GraphRenderer {
    HeapRenderer(Source source) {
        super(source);
    }

    /// Whether a known value is an argument, rather than in the source.
    static boolean isPassed(Expr node) {
        return node.op() == Op.PARAMETER || (node.isKnown() && node.type().isHeap());
    }

    /// The code for a value that [#isPassed].
    abstract String passed(Expr known);

    /// The code that reads an input of the current row.
    abstract String read(Expr input);

    @Override
    protected final String define(Expr node, String variable) {
        if (node.isKnown()) {
            return isPassed(node) ? passed(node) : JavaSyntax.constant(node);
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
        if (node.readsInput()) {
            return read(node);
        }
        if (node.op() == Op.CALL) {
            return node.type().isHeap() ? "null" : JavaSyntax.constant(Exprs.zero(node.type()));
        }
        return JavaSyntax.operation(
                node, node.operands().stream().map(this::value).toList());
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

    static String type(Type type) {
        return type.isHeap() ? "Object" : JavaSyntax.type(type);
    }
}
