package dev.colonnade.internal.lift;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.expr.Value;
import java.lang.reflect.Constructor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// What the lifter knows of a value in a local variable, a field or the operand stack.
sealed interface Symbol
        permits Symbol.Primitive,
                Symbol.Scalar,
                Symbol.Struct,
                Symbol.Known,
                Symbol.Closure,
                Symbol.Failure,
                Symbol.Conflict,
                Symbol.Fresh,
                Cursor {

    /// The exact class of a reference, but `Object` if that is unknown, and an enum constant's declaring class.
    Class<?> javaClass();

    /// Where a reference is not null.
    default Expr present() {
        return Exprs.TRUE;
    }

    /// A number or boolean. An `int` that is 0 or 1 may be held as a boolean, since bytecode does not tell them apart.
    ///
    /// @param sign for the result of a three-way comparison, how to compare it with zero without computing it
    record Primitive(Expr expr, @Nullable Sign sign) implements Symbol {
        Primitive(Expr expr) {
            this(expr, null);
        }

        @Override
        public Class<?> javaClass() {
            throw new IllegalStateException("A primitive has no class");
        }

        /// This as a number.
        Expr number() {
            return expr.type() == Type.BOOLEAN ? Exprs.convert(expr, Type.INT) : expr;
        }

        /// Whether this is not zero.
        Expr truth() {
            return expr.type() == Type.BOOLEAN ? expr : Exprs.apply(Op.NOT_EQUAL, expr, Exprs.of(0));
        }

        boolean isZeroOrOne() {
            return expr.type() == Type.BOOLEAN
                    || (expr.type() == Type.INT && (expr.isConstant(0) || expr.isConstant(1)));
        }
    }

    /// The conditions under which a number is below zero, at most zero, and zero.
    record Sign(Expr negative, Expr notPositive, Expr zero) {}

    /// A [Value.Scalar], or an object of a known class that a call gave.
    record Scalar(DataType type, Class<?> javaClass, Expr expr, Expr present) implements Symbol {
        Scalar(DataType type, Class<?> javaClass, Expr expr) {
            this(type, javaClass, expr, Exprs.TRUE);
        }
    }

    /// A [Value.Struct], whose fields may be any references. Primitive components are boxed.
    record Struct(Class<?> javaClass, List<Symbol> fields, Expr present) implements Symbol {}

    /// An object that existed before the lambda ran, and whose fields or elements are read as they are needed.
    record Known(Object object) implements Symbol {
        @Override
        public Class<?> javaClass() {
            return object.getClass();
        }
    }

    /// A lambda or method reference, with what it captured.
    ///
    /// @param javaClass its interface
    record Closure(Class<?> javaClass, Lambda lambda, List<Symbol> captured) implements Symbol {}

    /// An exception, which is only built for a row that throws it.
    record Failure(Constructor<?> constructor, List<Value> arguments, List<StackTraceElement> stack) implements Symbol {
        @Override
        public Class<?> javaClass() {
            return constructor.getDeclaringClass();
        }
    }

    /// What paths that join leave in a variable if no one symbol stands for both. That is harmless until it is used.
    record Conflict(String reason) implements Symbol {
        @Override
        public Class<?> javaClass() {
            throw new Obstacle(reason);
        }
    }

    /// An object or array that the lambda made, and may change, since nothing else can see it. All paths share it, so a
    /// write selects between the new value and the old.
    final class Fresh implements Symbol {
        private final Class<?> javaClass;
        private final Condition madeOn;
        private final Map<Object, Symbol> slots = new HashMap<>();

        Fresh(Class<?> javaClass, Condition madeOn) {
            this.javaClass = javaClass;
            this.madeOn = madeOn;
        }

        static Fresh array(Class<?> arrayClass, Condition madeOn, List<Symbol> elements) {
            var array = new Fresh(arrayClass, madeOn);
            elements.forEach(element -> array.slots.put(array.slots.size(), element));
            return array;
        }

        @Override
        public Class<?> javaClass() {
            return javaClass;
        }

        int length() {
            return slots.size();
        }

        List<Symbol> elements() {
            return IntStream.range(0, length())
                    .mapToObj(index -> get(index, javaClass.componentType()))
                    .toList();
        }

        /// @param slot a field or an index
        Symbol get(Object slot, Class<?> type) {
            Symbol value = slots.get(slot);
            return value == null ? Symbols.zero(type) : Symbols.usable(value);
        }

        void set(Execution run, Object slot, Class<?> type, Symbol value) {
            Condition others = run.conditions.and(madeOn, run.conditions.not(run.path()));
            slots.put(
                    slot,
                    run.isPossible(others)
                            ? new Join(run, run.path(), others).of(value, slots.getOrDefault(slot, Symbols.zero(type)))
                            : value);
        }
    }
}
