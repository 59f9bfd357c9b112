package dev.colonnade.internal.lift;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Guard;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.lift.Symbol.Fresh;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Calls the JDK's real code for a pure method: now if its arguments are known, and otherwise through a `CALL`.
final class HeapCalls {
    private static final Map<Method, HeapFunction> FUNCTIONS = new ConcurrentHashMap<>();

    private HeapCalls() {}

    static Symbol call(Execution run, Method method, List<Symbol> arguments) {
        Class<?> result = method.getReturnType();
        if (result == Enum.class && arguments.getFirst() instanceof Symbol.Known(Class<?> named)) {
            result = named;
        }
        Class<?> type = result;
        if (!type.isPrimitive() && !type.isArray() && !PureMethods.isValue(type) && !HeapObjects.areKnown(arguments)) {
            throw new Obstacle(
                    "gets a " + type.getSimpleName() + " that differs from row to row from " + Linker.describe(method));
        }
        return call(run, method, arguments, object -> HeapObjects.symbol(run, object, type));
    }

    /// A null argument takes a branch of its own, so that the usual call has plain operands.
    ///
    /// @param reading makes a symbol of a result that depends on the row
    static Symbol call(Execution run, Method method, List<Symbol> arguments, Function<Expr, Symbol> reading) {
        for (int index = 0; index < arguments.size(); index++) {
            Symbol argument = arguments.get(index);
            if (argument.present().op() != Op.CONSTANT) {
                List<Symbol> present = replaced(arguments, index, Symbols.withPresent(argument, Exprs.TRUE));
                List<Symbol> absent = replaced(arguments, index, Symbols.NULL);
                return run.choose(
                        argument.present(),
                        () -> call(run, method, present, reading),
                        () -> call(run, method, absent, reading));
            }
        }
        arguments.forEach(argument -> HeapObjects.checkHarmless(argument, method));
        return HeapObjects.areKnown(arguments)
                ? callNow(run, method, arguments)
                : reading.apply(callPerRow(run, method, arguments));
    }

    private static List<Symbol> replaced(List<Symbol> arguments, int index, Symbol argument) {
        List<Symbol> copy = new ArrayList<>(arguments);
        copy.set(index, argument);
        return copy;
    }

    private static Symbol callNow(Execution run, Method method, List<Symbol> arguments) {
        Class<?> owner = method.getDeclaringClass();
        if (!Symbols.isBox(owner) && !Moment.isTemporal(owner)) {
            // The default locale may have a say.
            LiftMemo.doNotKeep();
        }
        HeapFunction function = function(method);
        @Nullable Object[] objects = new Object[arguments.size()];
        for (int index = 0; index < objects.length; index++) {
            objects[index] = HeapObjects.known(
                    Symbols.box(arguments.get(index), function.type().parameterType(index)));
        }
        Object result;
        try {
            result = function.invoke(objects);
        } catch (Error e) {
            throw e;
        } catch (Throwable _) {
            run.guard(Exprs.TRUE, List.of(), _ -> repeat(function, objects));
            throw new DeadEnd();
        }
        Class<?> type = method.getReturnType();
        if (result == null || !type.isArray()) {
            return Captures.parameter(result, type);
        }
        List<Symbol> elements = IntStream.range(0, Array.getLength(result))
                .mapToObj(index -> Captures.parameter(Array.get(result, index), type.componentType()))
                .toList();
        return Fresh.array(type, run.path(), elements);
    }

    private static Expr callPerRow(Execution run, Method method, List<Symbol> arguments) {
        boolean takesNull = arguments.stream().anyMatch(Symbols::isNull);
        // Under another name, the call is not mistaken for one that a kernel has a fast path for.
        HeapFunction function =
                takesNull ? PureMethods.function(Linker.describe(method) + " with null", method) : function(method);
        List<Expr> operands = new ArrayList<>();
        List<Value> kept = new ArrayList<>();
        for (Symbol argument : arguments) {
            Class<?> type = function.type().parameterType(operands.size());
            operands.add(type.isPrimitive() ? Symbols.typed(argument, type) : HeapObjects.expr(run, argument));
            kept.add(
                    type.isPrimitive() ? Values.value(run, Symbols.box(argument, type)) : Value.of(operands.getLast()));
        }
        Expr survived = function.isUnbounded() ? Exprs.not(Guard.anyFails(run.guards())) : Exprs.TRUE;
        Expr call = Exprs.call(function, Exprs.and(run.reached(), survived), operands);
        if (takesNull || PureMethods.canThrow(method)) {
            run.guard(Exprs.throwing(call), kept, values -> repeat(function, values));
        }
        return call;
    }

    /// Throws what the real method does, for the rows where `fails` says that it would.
    static void guard(Execution run, Expr fails, Method method, List<Symbol> arguments) {
        if (!fails.isFalse()) {
            run.guard(
                    fails,
                    Values.arguments(run, arguments, Linker.argumentTypes(method)),
                    values -> repeat(function(method), values));
        }
    }

    private static Throwable repeat(HeapFunction function, @Nullable Object[] arguments) throws Throwable {
        function.invoke(arguments);
        return new IllegalStateException(function + " was expected to throw for " + Arrays.toString(arguments));
    }

    /// A call that cannot throw.
    static Expr node(Execution run, Method method, List<Expr> operands) {
        return Exprs.call(function(method), run.reached(), operands);
    }

    private static HeapFunction function(Method method) {
        return FUNCTIONS.computeIfAbsent(method, _ -> PureMethods.function(Linker.describe(method), method));
    }
}
