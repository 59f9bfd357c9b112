package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.and;
import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Guard;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.expr.Interpreter;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.table.term.runtime.Printer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A place in a term, which only some rows may reach.
///
/// @param guards those of the whole binder, as are `parameters`
record Site(Expr reach, List<Guard> guards, Map<List<?>, Expr> parameters) {
    static Site reachedWhen(Expr reach) {
        return new Site(reach, new ArrayList<>(), new HashMap<>());
    }

    Site where(Expr condition) {
        return new Site(and(reach, condition), guards, parameters);
    }

    /// Makes it an error for a row to get here if `fails` is true.
    ///
    /// @param message with `%s` for each of `values`. A row in which one of them is null does not fail.
    void check(Expr fails, String message, Typed... values) {
        Expr condition = and(reach, and(Typed.allPresent(List.of(values)), decided(fails)));
        if (condition.isFalse()) {
            return;
        }
        List<ColumnType> types = Stream.of(values).map(Typed::type).toList();
        List<Value> arguments = Stream.of(values)
                .<Value>map(value -> Value.of(value.value().type().isHeap() ? value.value() : value.bits()))
                .toList();
        guards.add(new Guard(condition, arguments, row -> failure(message, types, row), List.of()));
    }

    private static QueryException failure(String message, List<ColumnType> types, @Nullable Object[] row) {
        return new QueryException(message.formatted(IntStream.range(0, row.length)
                .mapToObj(index -> show(types.get(index), requireNonNull(row[index])))
                .toArray()));
    }

    private static String show(ColumnType type, Object stored) {
        return switch (stored) {
            case String text -> ColumnNames.quote(text);
            case Long bits -> Printer.ofBits(type, bits);
            default -> Printer.ofObject(type, stored);
        };
    }

    /// The value of a checked computation, with its check.
    Expr require(Checked result, String message, Typed... values) {
        check(result.fails(), message, values);
        return result.value();
    }

    /// Calls a function that refuses nothing.
    Expr call(HeapFunction function, Expr... arguments) {
        return attempt(function, arguments).value();
    }

    /// Calls a function for the rows that get here, or right now if its arguments are known.
    Checked attempt(HeapFunction function, Expr... arguments) {
        if (!function.isUnbounded() && Stream.of(arguments).allMatch(Expr::isKnown)) {
            return evaluate(Exprs.call(function, Exprs.TRUE, List.of(arguments)));
        }
        Expr call = Exprs.call(
                function,
                isSimpleTest(function, arguments) ? Exprs.TRUE : reach,
                Stream.of(arguments).map(this::shared).toList());
        return new Checked(call, Exprs.throwing(call));
    }

    /// Testing a stored string in every row costs less than finding out which rows get here.
    private static boolean isSimpleTest(HeapFunction function, Expr... arguments) {
        return function.name().startsWith("String.")
                && function.type().returnType() == boolean.class
                && Stream.of(arguments).allMatch(argument -> argument.operands().isEmpty());
    }

    private static Checked evaluate(Expr call) {
        var interpreter = new Interpreter();
        if (interpreter.node(Exprs.throwing(call)).isTrue()) {
            return new Checked(Exprs.zero(call.type()), Exprs.TRUE);
        }
        Interpreter.Node result = interpreter.node(call);
        return Checked.safe(
                call.type().isHeap()
                        ? Exprs.objectParameter(call.type(), result.object())
                        : Exprs.parameter(call.type(), result.bits()));
    }

    Typed settled(Typed typed) {
        return new Typed(typed.type(), shared(decided(typed.value())), decided(typed.present()));
    }

    /// One node for equal parameters, so that `1 - discount` is computed once however often it is written.
    private Expr shared(Expr value) {
        return value.op() == Op.PARAMETER
                ? parameters.computeIfAbsent(Arrays.asList(value.type(), value.bits(), value.object()), _ -> value)
                : value;
    }

    /// A condition that follows from literals as a constant, which simplifies what it is part of.
    static Expr decided(Expr value) {
        return value.isKnown() && value.type() == Type.BOOLEAN ? Exprs.of(value.bits() != 0) : value;
    }
}
