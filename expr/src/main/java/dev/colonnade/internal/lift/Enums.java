package dev.colonnade.internal.lift;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.lift.Symbol.Primitive;
import dev.colonnade.internal.lift.Symbol.Scalar;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Enums, which are their ordinals. Whatever else a constant has is selected by ordinal.
@SuppressWarnings({"EnumOrdinal", "GetClassOnEnum"}) // A constant's own class is where its overrides are.
final class Enums {
    private Enums() {}

    static Enum<?>[] constants(Class<?> type) {
        return (Enum<?>[]) type.getEnumConstants();
    }

    static Symbol named(Class<?> type, String name) {
        return Captures.constant(
                Stream.of(constants(type))
                        .filter(member -> member.name().equals(name))
                        .findFirst()
                        .orElse(null),
                type);
    }

    /// Whether some constant has a class of its own.
    static boolean hasBodies(Class<?> type) {
        return type.isEnum() && !Modifier.isFinal(type.getModifiers());
    }

    /// The methods that every enum inherits.
    static @Nullable Symbol intrinsic(Execution run, Method method, List<Symbol> arguments) {
        if (!(arguments.getFirst() instanceof Scalar member)) {
            return null;
        }
        return switch (method.getName()) {
            case "ordinal" -> {
                run.noteOrdinal(member.expr(), constants(member.javaClass()).length);
                yield new Primitive(member.expr());
            }
            case "name", "toString" -> select(run, member, constant -> Text.literal(constant.name()));

            case "compareTo" -> {
                Symbol other = Casts.cast(run, arguments.get(1), member.javaClass());
                Expr ordinal = ((Scalar) run.dereference(other, () -> "compare an enum")).expr();
                yield new Primitive(
                        Exprs.apply(Op.SUBTRACT, member.expr(), ordinal), Comparisons.sign(member.expr(), ordinal));
            }
            default -> null;
        };
    }

    static Symbol field(Execution run, Scalar member, Field field) {
        return select(run, member, constant -> run.captures.field(constant, field));
    }

    private static Symbol select(Execution run, Scalar member, Function<Enum<?>, Symbol> property) {
        Enum<?>[] constants = constants(member.javaClass());
        return member.expr().op() == Op.CONSTANT
                ? property.apply(constants[(int) member.expr().bits()])
                : Join.select(
                        run, member.expr(), Stream.of(constants).map(property).toList());
    }

    /// Calls a method that constants may override, with a branch for each.
    static Symbol dispatch(Execution run, Scalar member, Method method, List<Symbol> arguments) {
        List<Enum<?>> constants = List.of(constants(member.javaClass()));
        Method shared = Linker.override(constants.getFirst().getClass(), method);
        return constants.stream()
                        .allMatch(constant ->
                                Linker.override(constant.getClass(), method).equals(shared))
                ? Calls.direct(run, shared, arguments)
                : dispatch(run, member.expr(), constants, method, arguments);
    }

    private static Symbol dispatch(
            Execution run, Expr ordinal, List<Enum<?>> candidates, Method method, List<Symbol> arguments) {
        Enum<?> first = candidates.getFirst();
        Supplier<Symbol> call = () -> Calls.direct(
                run,
                Linker.override(first.getClass(), method),
                Calls.withReceiver(Captures.constant(first, Enum.class), arguments));
        if (candidates.size() == 1) {
            return call.get();
        }
        List<Enum<?>> others = candidates.subList(1, candidates.size());
        return run.choose(
                Exprs.with(ordinal, Op.EQUAL, first.ordinal()),
                call,
                () -> dispatch(run, ordinal, others, method, arguments));
    }
}
