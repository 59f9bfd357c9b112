package dev.colonnade.internal.lift;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.lift.Symbol.Fresh;
import dev.colonnade.internal.lift.Symbol.Known;
import dev.colonnade.internal.lift.Symbol.Primitive;
import dev.colonnade.internal.lift.Symbol.Scalar;
import dev.colonnade.internal.lift.Symbol.Struct;
import dev.colonnade.internal.shape.RecordType;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/// `==`, `equals` and `hashCode` of references.
final class Equality {
    private Equality() {}

    /// `a == b`. Columns do not keep the identity of boxes, strings and records, so that cannot be asked of them.
    @SuppressWarnings("ReferenceEquality") // Identity is the question.
    static Expr identical(Symbol a, Symbol b) {
        if (Symbols.isNull(a) || Symbols.isNull(b)) {
            return bothNull(a, b);
        }
        if (a instanceof Known x && b instanceof Known y && !x.javaClass().isRecord()) {
            LiftMemo.doNotKeep();
            return Exprs.of(x.object() == y.object());
        }
        if (Symbols.isOpaque(a) || Symbols.isOpaque(b)) {
            throw Obstacle.opaque("compares the identity of");
        }
        if (a.javaClass() != b.javaClass() && !(a instanceof Symbol.Closure || b instanceof Symbol.Closure)) {
            return bothNull(a, b);
        }
        if (a.javaClass().isEnum()) {
            return nullSafe(a, b, Exprs.apply(Op.EQUAL, ((Scalar) a).expr(), ((Scalar) b).expr()));
        }
        if (a instanceof Fresh && b instanceof Fresh) {
            return Exprs.of(a.equals(b));
        }
        throw new Obstacle("compares the identity of two " + a.javaClass().getSimpleName() + " objects with ==");
    }

    /// `Objects.equals(a, b)`, for the classes whose `equals` is known to hold between an object and itself.
    static Expr equal(Execution run, Symbol a, Symbol b) {
        if (Symbols.isNull(a)) {
            return bothNull(a, b);
        }
        Class<?> type = a.javaClass();
        if (Symbols.isOpaque(a) || Symbols.isOpaque(b)) {
            throw Obstacle.opaque("calls equals with");
        }
        if (!isComparedByState(type)) {
            throw new Obstacle("depends on " + type.getSimpleName() + ".equals and on the identity of its objects");
        }
        if (type != b.javaClass()) {
            return bothNull(a, b);
        }
        Symbol same =
                run.on(run.pathWhere(Exprs.and(a.present(), b.present())), () -> new Primitive(sameState(run, a, b)));
        return same == null ? bothNull(a, b) : run.simplify(nullSafe(a, b, ((Primitive) same).truth()));
    }

    private static boolean isComparedByState(Class<?> type) {
        return type.isRecord()
                ? RecordType.of(type).hasImplicitEquality()
                : type == Optional.class || PureMethods.isValue(type);
    }

    /// Compares two objects of one class, neither of them null.
    private static Expr sameState(Execution run, Symbol a, Symbol b) {
        Class<?> type = a.javaClass();
        if (type.isRecord() || type == Optional.class) {
            return sameComponents(run, a, b);
        }
        if (Moment.isTemporal(type)) {
            return Moment.compare(a, b).zero();
        }
        if (a instanceof Scalar x && b instanceof Scalar y && x.type().isFixed()) {
            return x.expr().type().isFloatingPoint()
                    ? Exprs.apply(Op.EQUAL, Exprs.canonicalBits(x.expr()), Exprs.canonicalBits(y.expr()))
                    : Comparisons.equal(new Primitive(x.expr()), new Primitive(y.expr()));
        }
        // The kernels expect the known operand second.
        List<Symbol> operands = a instanceof Scalar scalar && scalar.expr().isKnown() ? List.of(b, a) : List.of(a, b);
        return ((Primitive) HeapCalls.call(run, PureMethods.find(type, "equals", Object.class), operands)).truth();
    }

    /// The implicit `equals` of `record`, which is not null.
    static Expr recordEquals(Execution run, Symbol record, Symbol other) {
        if (Symbols.isOpaque(other)) {
            throw Obstacle.opaque("calls equals with");
        }
        if (other.javaClass() != record.javaClass()) {
            return Exprs.FALSE;
        }
        Symbol same = run.choose(
                other.present(),
                () -> new Primitive(sameComponents(run, record, other)),
                () -> new Primitive(Exprs.FALSE));
        return ((Primitive) same).truth();
    }

    private static Expr sameComponents(Execution run, Symbol a, Symbol b) {
        List<Symbol> left = components(run, a);
        List<Symbol> right = components(run, b);
        Expr same = Exprs.TRUE;
        for (int index = 0; index < left.size(); index++) {
            run.step();
            same = Exprs.and(same, equal(run, left.get(index), right.get(index)));
        }
        return same;
    }

    /// The implicit `hashCode` of `record`, which is not null.
    static Expr recordHashCode(Execution run, Symbol record) {
        Expr hash = Exprs.of(0);
        for (Symbol component : components(run, record)) {
            Symbol term =
                    Calls.direct(run, PureMethods.find(Objects.class, "hashCode", Object.class), List.of(component));
            hash = Exprs.apply(Op.ADD, Exprs.with(hash, Op.MULTIPLY, 31), Symbols.number(term));
        }
        return hash;
    }

    /// A record's components, boxed, or an `Optional`'s content.
    static List<Symbol> components(Execution run, Symbol record) {
        if (record instanceof Struct struct) {
            return struct.fields();
        }
        if (record instanceof Known known) {
            return run.captures.open(known).fields();
        }
        return Linker.components(record.javaClass()).stream()
                .map(field -> Symbols.box(Fields.read(run, record, field), field.getType()))
                .toList();
    }

    private static Expr nullSafe(Symbol a, Symbol b, Expr same) {
        return Exprs.or(bothNull(a, b), Exprs.and(Exprs.and(a.present(), b.present()), same));
    }

    private static Expr bothNull(Symbol a, Symbol b) {
        return Exprs.not(Exprs.or(a.present(), b.present()));
    }
}
