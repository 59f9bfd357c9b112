package dev.colonnade.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.lift.Symbol.Primitive;
import dev.colonnade.internal.lift.Symbol.Scalar;
import java.util.List;
import java.util.Optional;

/// `instanceof`, casts of references, and the conversions that a method reference applies to arguments and results.
final class Casts {
    private Casts() {}

    static Expr isInstance(Execution run, Symbol reference, Class<?> type) {
        if (type.isAssignableFrom(reference.javaClass())) {
            return reference.present();
        }
        if (reference instanceof Symbol.Closure) {
            throw new Obstacle("tests the class of a lambda");
        }
        if (!Symbols.isOpaque(reference)) {
            return Exprs.FALSE;
        }
        Optional<ChosenArray> array = ChosenArray.of(reference);
        if (array.isPresent()) {
            return type.isInstance(array.get().example()) ? reference.present() : Exprs.FALSE;
        }
        List<Expr> operands = List.of(Exprs.objectParameter(Type.OBJECT, type), ((Scalar) reference).expr());
        return Exprs.and(
                reference.present(),
                HeapCalls.node(run, PureMethods.find(Class.class, "isInstance", Object.class), operands));
    }

    static Symbol cast(Execution run, Symbol reference, Class<?> type) {
        Class<?> actual = reference.javaClass();
        if (type.isAssignableFrom(actual) || Symbols.isNull(reference)) {
            return reference;
        }
        Expr fails = Exprs.and(reference.present(), Exprs.not(isInstance(run, reference, type)));
        if (Symbols.isOpaque(reference)) {
            run.guard(
                    fails,
                    List.of(Values.value(run, reference)),
                    values -> mismatch(requireNonNull(values[0]).getClass(), type));
            return reference;
        }
        run.guard(fails, List.of(), _ -> mismatch(actual, type));
        return Symbols.NULL;
    }

    private static ClassCastException mismatch(Class<?> actual, Class<?> wanted) {
        return new ClassCastException("class " + actual.getName() + " cannot be cast to class " + wanted.getName());
    }

    /// Casts, boxes, unboxes or widens a value that is declared as `from`.
    static Symbol adapt(Execution run, Symbol value, Class<?> from, Class<?> to) {
        if (to == void.class) {
            return Symbols.NULL;
        }
        if (!to.isPrimitive()) {
            return cast(run, Symbols.box(value, from), to);
        }
        return new Primitive(Symbols.typed(from.isPrimitive() ? value : unbox(run, value, to), to));
    }

    private static Symbol unbox(Execution run, Symbol reference, Class<?> to) {
        Class<?> type = reference.javaClass();
        if (!Symbols.isNull(reference) && !(Symbols.isBox(type) && widens(Symbols.unboxed(type), to))) {
            throw Symbols.isOpaque(reference)
                    ? Obstacle.opaque("unboxes")
                    : new Obstacle("unboxes a " + type.getSimpleName() + " to " + to);
        }
        return Symbols.unbox(run.dereference(reference, () -> "unbox to " + to), to);
    }

    private static boolean widens(Class<?> from, Class<?> to) {
        List<Class<?>> order = List.of(byte.class, short.class, int.class, long.class, float.class, double.class);
        int rank = order.indexOf(from == char.class ? short.class : from);
        return from == to || (rank >= 0 && rank < order.indexOf(to));
    }
}
