package dev.colonnade.internal.expr;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.shape.Shape;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;

/// A Java value, dissolved into expressions. It is a [Shape] with an expression at each leaf, and the tables there
/// say which classes go with which types. Where [#present] is false the value is null, and the rest is arbitrary.
public sealed interface Value {

    Class<?> javaClass();

    Expr present();

    /// @param expr of the type `Type.of(type)`, and in the range of `type`
    record Scalar(DataType type, Class<?> javaClass, Expr expr, Expr present) implements Value {
        public Scalar {
            if (expr.type() != Type.of(type)) {
                throw new IllegalArgumentException("A " + type + " column cannot hold " + expr.type());
            }
        }
    }

    record Struct(Class<?> javaClass, List<Value> fields, Expr present) implements Value {
        public Struct {
            fields = List.copyOf(fields);
        }
    }

    /// What one column of a stored value holds.
    record Leaf(DataType type, Expr expr, Expr present) {
        public Leaf(Expr expr) {
            this(expr.type().storage(), expr, Exprs.TRUE);
        }
    }

    /// The `null` literal.
    static Value ofNull() {
        return new Scalar(DataType.OBJECT, Void.class, Exprs.NULL, Exprs.FALSE);
    }

    /// The box or string that holds `expr`.
    static Scalar of(Expr expr) {
        Class<?> javaClass = switch (expr.type()) {
            case STRING -> String.class;
            case OBJECT -> Object.class;
            default -> Bits.box(expr.type().storage(), 0).getClass();
        };
        return new Scalar(expr.type().storage(), javaClass, expr, Exprs.TRUE);
    }

    /// An element of a batch whose columns have this shape.
    static Value read(Shape shape) {
        List<Leaf> columns = new ArrayList<>();
        for (DataType type : shape.columnTypes()) {
            columns.add(new Leaf(type, Exprs.column(columns.size(), type), Exprs.valid(columns.size())));
        }
        return assemble(shape, columns.iterator());
    }

    /// The value of a shape whose columns are the next of `leaves`.
    static Value assemble(Shape shape, Iterator<Leaf> leaves) {
        return switch (shape) {
            case Shape.Scalar scalar -> {
                Leaf leaf = leaves.next();
                yield scalar.equals(Shape.NULL)
                        ? ofNull()
                        : new Scalar(
                                scalar.type(),
                                scalar.javaClass(),
                                leaf.expr(),
                                scalar.nullable() ? leaf.present() : Exprs.TRUE);
            }
            case Shape.Struct struct -> {
                Expr present = struct.nullable() ? leaves.next().expr() : Exprs.TRUE;
                List<Value> fields = new ArrayList<>();
                struct.fields().forEach(field -> fields.add(assemble(field, leaves)));
                yield new Struct(struct.javaClass(), fields, present);
            }
        };
    }

    /// The shape that this is stored in.
    default Shape shape() {
        boolean nullable = !present().isTrue();
        return switch (this) {
            case Scalar scalar -> new Shape.Scalar(scalar.type(), javaClass(), nullable);
            case Struct struct -> new Shape.Struct(javaClass(), Lists.map(struct.fields(), Value::shape), nullable);
        };
    }

    /// The columns of [#shape].
    default List<Leaf> leaves() {
        List<Leaf> leaves = new ArrayList<>();
        addLeaves(leaves);
        return leaves;
    }

    private void addLeaves(List<Leaf> leaves) {
        switch (this) {
            case Scalar scalar -> leaves.add(new Leaf(scalar.type(), scalar.expr(), present()));
            case Struct struct -> {
                if (!present().isTrue()) {
                    leaves.add(new Leaf(present()));
                }
                struct.fields().forEach(field -> field.addLeaves(leaves));
            }
        }
    }

    /// Every expression in the value.
    default List<Expr> exprs() {
        List<Expr> exprs = new ArrayList<>();
        for (Leaf leaf : leaves()) {
            exprs.add(leaf.expr());
            exprs.add(leaf.present());
        }
        return exprs;
    }

    default Value map(UnaryOperator<Expr> rewrite) {
        return switch (this) {
            case Scalar scalar ->
                new Scalar(scalar.type(), javaClass(), rewrite.apply(scalar.expr()), rewrite.apply(present()));
            case Struct struct ->
                new Struct(
                        javaClass(), Lists.map(struct.fields(), field -> field.map(rewrite)), rewrite.apply(present()));
        };
    }
}
