package dev.colonnade.internal.expr;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.Shape;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Evaluates expressions one row at a time. It is the reference that every backend must agree with, and it runs small
/// inputs and the search for a failing row. For one thread.
///
/// A node is evaluated on demand and at most once per row, so a call in a branch that is not taken does not run.
public final class Interpreter {
    /// Nodes with longer chains under them are evaluated from the bottom up, which spares the stack.
    private static final int MAX_RECURSION = 200;

    private final Map<Expr, Node> nodes = new HashMap<>();
    private Column[] columns = {};
    private long[] state = {};
    private int row;
    private long visit;

    /// An expression and its value in the current row.
    public final class Node {
        private final Expr expr;
        private final Node[] operands;
        private final int depth;
        private final @Nullable EntryMemo<Result> memo;
        private long visited = -1;
        private long bits;
        private @Nullable Object object;
        private boolean threw;

        private Node(Expr expr) {
            this.expr = expr;
            this.operands = expr.operands().stream().map(nodes::get).toArray(Node[]::new);
            this.depth = 1
                    + Stream.of(operands)
                            .mapToInt(operand -> operand.depth)
                            .max()
                            .orElse(0);
            this.memo = EntryMemo.<Result>of(expr).orElse(null);
        }

        public long bits() {
            return evaluated().bits;
        }

        public boolean isTrue() {
            return bits() != 0;
        }

        public @Nullable Object object() {
            return evaluated().object;
        }

        private Node evaluated() {
            if (visited != visit) {
                if (depth > MAX_RECURSION) {
                    evaluateFromBottom();
                } else {
                    evaluate();
                    visited = visit;
                }
            }
            return this;
        }

        private void evaluateFromBottom() {
            Deque<Node> pending = new ArrayDeque<>(List.of(this));
            while (!pending.isEmpty()) {
                Node operand = pending.element().deepOperandToEvaluate();
                if (operand != null) {
                    pending.push(operand);
                } else {
                    pending.element().evaluate();
                    pending.pop().visited = visit;
                }
            }
        }

        private @Nullable Node deepOperandToEvaluate() {
            for (Node operand : operands) {
                if (operand.depth > MAX_RECURSION && operand.visited != visit) {
                    return operand;
                }
            }
            return null;
        }

        private void evaluate() {
            switch (expr.op()) {
                case CONSTANT, PARAMETER -> set(expr.bits(), expr.object());
                case COLUMN, SEQUENCE -> read(columns[expr.index()]);
                case VALID -> bits = Bits.of(!columns[expr.index()].isNull(row));
                case STATE -> bits = state[expr.index()];
                case SELECT -> {
                    Node chosen = operands[operands[0].isTrue() ? 1 : 2].evaluated();
                    set(chosen.bits, chosen.object);
                }
                case CALL -> call();
                case THROWS -> bits = Bits.of(operands[0].evaluated().threw);
                default -> bits = compute();
            }
        }

        private void set(long bits, @Nullable Object object) {
            this.bits = bits;
            this.object = object;
        }

        private void read(Column column) {
            if (expr.type().isHeap()) {
                object = column.object(row);
            } else {
                bits = column.bits(row);
            }
        }

        private long compute() {
            long first = operands[0].bits();
            boolean settled = expr.type() == Type.BOOLEAN && expr.op() == (first == 0 ? Op.AND : Op.OR);
            return settled ? first : Arithmetic.apply(expr, first, operandBits(1), operandBits(2));
        }

        private long operandBits(int index) {
            return index < operands.length ? operands[index].bits() : 0;
        }

        private void call() {
            Result result = !operands[0].isTrue()
                    ? Result.NOT_CALLED
                    : memo == null ? invoke() : memo.get(columns, row, this::invoke, Result::isSmall);
            threw = result.threw();
            object = result.value();
            bits = object == null || expr.type().isHeap() ? 0 : Bits.unbox(object);
        }

        private Result invoke() {
            HeapFunction function = expr.heapFunction();
            @Nullable Object[] arguments = new Object[operands.length - 1];
            for (int index = 0; index < arguments.length; index++) {
                Node argument = operands[index + 1];
                arguments[index] = argument.expr.type().isHeap()
                        ? argument.object()
                        : Bits.box(function.primitiveParameter(index), argument.bits());
            }
            try {
                return new Result(function.invoke(arguments), false);
            } catch (StackOverflowError e) {
                if (!function.isUnbounded()) {
                    throw e;
                }
                return Result.THREW;
            } catch (Error e) {
                throw e;
            } catch (Throwable _) {
                return Result.THREW;
            }
        }
    }

    private record Result(@Nullable Object value, boolean threw) {
        static final Result NOT_CALLED = new Result(null, false);
        static final Result THREW = new Result(null, true);
        private static final int SHORT_TEXT = 256;

        boolean isSmall() {
            return !(value instanceof String text) || text.length() <= SHORT_TEXT;
        }
    }

    /// The node that evaluates `expr`. Ask once, outside the loop over rows.
    public Node node(Expr expr) {
        for (Expr missing : Graphs.ordered(List.of(expr), nodes::containsKey)) {
            if (!nodes.containsKey(missing)) {
                nodes.put(missing, new Node(missing));
            }
        }
        return requireNonNull(nodes.get(expr));
    }

    /// Borrows the input columns, until the next call.
    public void bind(List<Column> columns) {
        this.columns = columns.toArray(Column[]::new);
    }

    public void moveTo(int row) {
        this.row = row;
        visit++;
    }

    /// Gives `STATE` its fields. No node that reads one may have been evaluated for the current row yet.
    public void setState(long[] fields) {
        state = fields;
    }

    /// The Java object that `value` stands for in the current row.
    public @Nullable Object materialize(Value value) {
        if (!node(value.present()).isTrue()) {
            return null;
        }
        return switch (value) {
            case Value.Scalar scalar
            when scalar.type().isFixed() ->
                Decoder.box(
                        new Shape.Scalar(scalar.type(), scalar.javaClass(), false),
                        node(scalar.expr()).bits());
            case Value.Scalar scalar -> node(scalar.expr()).object();
            case Value.Struct struct ->
                Decoder.compose(
                        struct.javaClass(),
                        struct.fields().stream().map(this::materialize).toArray());
        };
    }
}
