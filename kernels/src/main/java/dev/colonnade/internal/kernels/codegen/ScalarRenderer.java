package dev.colonnade.internal.kernels.codegen;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.loop.Schedule;
import dev.colonnade.internal.kernels.loop.StateLayout;
import dev.colonnade.internal.kernels.loop.Write;
import java.util.ArrayList;
import java.util.List;

/// Renders a loop as plain Java, one row at a time. `filter(x -> x < limit).sum()` becomes:
///
/// ```java
/// for (int row = from; row < to; row++) {
///     double v1 = OffHeap.getDouble(input0 + 8L * row);
///     boolean v3 = v1 < parameter1;
///     if (!v3) continue;
///     long target0Lane = target0 + 8L * (row & 31);
///     OffHeap.putDouble(target0Lane, OffHeap.getDouble(target0Lane) + v1);
/// }
/// ```
public final class ScalarRenderer extends Renderer {
    private final StateLayout state;

    /// The variables that hold the accumulator, if it is not read from memory for each row.
    private final List<String> locals = new ArrayList<>();

    private ScalarRenderer(Source source, Arguments arguments, StateLayout state) {
        super(source, arguments);
        this.state = state;
    }

    public static String render(Loop loop, Arguments arguments) {
        Source source = LoopCompiler.beginClass(CompiledLoop.class);
        renderMethod("run", loop, arguments, source);
        return source.end().toString();
    }

    public static void renderMethod(String name, Loop loop, Arguments arguments, Source source) {
        var renderer = new ScalarRenderer(
                source, arguments, StateLayout.of(loop instanceof Loop.Fold fold ? fold.next() : List.of()));
        renderer.beginMethod(name);
        switch (loop) {
            case Loop.Scan scan -> renderer.scan(scan);
            case Loop.Fold fold when fold.slot().isKnown() -> renderer.foldInLocals(fold);
            case Loop.Fold fold -> renderer.fold(fold);
        }
        source.end();
    }

    private void scan(Loop.Scan scan) {
        declareWords(scan);
        source.line("boolean faulted = false;").line("int row = from;").begin("for (; row < to; row++)");
        if (!scan.fault().isFalse()) {
            source.line("faulted |= " + value(scan.fault()) + ";");
        }
        skipUnless(scan.keep());
        declare(scan.writes().stream().map(Write::value).toList());
        scan.writes().forEach(this::write);
        source.end();
        finishWords(scan);
        source.line("return faulted ? from : " + Loop.NO_FAULT + ";");
    }

    private void declare(List<Expr> roots) {
        Schedule.of(roots).forEach(this::value);
    }

    private void write(Write write) {
        String value = value(write.value());
        String target = arguments.targetName(write.target());
        switch (write) {
            case Write.Store store
            when store.type() == DataType.BOOLEAN -> storeBits(target, "(" + value + " ? 1L : 0L)", 1);
            case Write.Store store ->
                source.line(JavaSyntax.store(store.type(), JavaSyntax.address(store.type(), target, "row"), value));
            case Write.Reduce reduce -> {
                Type type = reduce.value().type();
                String lane = target + "Lane";
                String reduced =
                        JavaSyntax.operation(reduce.step(), List.of(JavaSyntax.load(type.storage(), lane), value));
                source.line("long " + lane + " = " + laneAddress(reduce) + ";");
                source.line(JavaSyntax.store(type.storage(), lane, reduced));
            }
        }
    }

    private void fold(Loop.Fold fold) {
        source.begin("for (int row = from; row < to; row++)");
        leaveIf(fold.fault(), "return row");
        skipUnless(fold.keep());
        locateState(fold);
        leaveIf(fold.stateFault(), "return row");
        storeState(nextState(fold));
        source.end().line("return " + Loop.NO_FAULT + ";");
    }

    /// For one accumulator. Through memory, each row would wait for the stores of the row before.
    private void foldInLocals(Loop.Fold fold) {
        locateState(fold);
        for (int field = 0; field < fold.next().size(); field++) {
            String local = "field" + field;
            source.line(JavaSyntax.type(fold.next().get(field).type()) + " " + local + " = " + loadField(field) + ";");
            locals.add(local);
        }
        source.line("int row = from;").begin("for (; row < to; row++)");
        leaveIf(fold.fault(), "break");
        skipUnless(fold.keep());
        leaveIf(fold.stateFault(), "break");
        List<String> next = nextState(fold);
        for (int field = 0; field < next.size(); field++) {
            source.line(locals.get(field) + " = " + next.get(field) + ";");
        }
        source.end();
        storeState(locals);
        source.line("return row < to ? row : " + Loop.NO_FAULT + ";");
    }

    private void locateState(Loop.Fold fold) {
        declare(List.of(fold.slot()));
        source.line("long state = target0 + " + state.stride() + "L * " + value(fold.slot()) + ";");
    }

    /// Reads every field before any is written.
    private List<String> nextState(Loop.Fold fold) {
        return fold.next().stream().map(this::value).toList();
    }

    private String loadField(int field) {
        return JavaSyntax.load(state.fields().get(field), fieldAddress(field));
    }

    private void storeState(List<String> values) {
        for (int field = 0; field < values.size(); field++) {
            source.line(JavaSyntax.store(state.fields().get(field), fieldAddress(field), values.get(field)));
        }
    }

    private String fieldAddress(int field) {
        return "state + " + state.offset(field);
    }

    private void skipUnless(Expr keep) {
        if (!keep.isTrue()) {
            source.line("if (!" + condition(keep) + ") continue;");
        }
    }

    private void leaveIf(Expr fault, String statement) {
        if (!fault.isFalse()) {
            source.line("if (" + condition(fault) + ") " + statement + ";");
        }
    }

    /// A literal would make the code after it unreachable, which Janino refuses.
    private String condition(Expr condition) {
        return condition.op() == Op.CONSTANT ? "(row >= 0 == " + value(condition) + ")" : value(condition);
    }

    @Override
    protected String define(Expr node, String variable) {
        if (node.isKnown()) {
            return node.op() == Op.CONSTANT ? JavaSyntax.constant(node) : arguments.name(node);
        }
        source.line(JavaSyntax.type(node.type()) + " " + variable + " = " + compute(node) + ";");
        return variable;
    }

    private String compute(Expr node) {
        if (node.readsInput() && node.type() == Type.BOOLEAN) {
            return "(OffHeap.getByte(" + arguments.name(node) + " + (row >>> 3)) >> (row & 7) & 1) != 0";
        }
        return switch (node.op()) {
            case COLUMN ->
                JavaSyntax.load(node.storage(), JavaSyntax.address(node.storage(), arguments.name(node), "row"));
            case SEQUENCE -> arguments.name(node) + " + row";
            case STATE -> locals.isEmpty() ? loadField(node.index()) : locals.get(node.index());
            default ->
                JavaSyntax.operation(
                        node, node.operands().stream().map(this::value).toList());
        };
    }
}
