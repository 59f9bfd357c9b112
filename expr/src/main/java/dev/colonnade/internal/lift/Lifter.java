package dev.colonnade.internal.lift;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.lift.Symbol.Closure;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/// Turns lambdas into expressions. Safe to call from any thread.
///
/// [Lambda] finds the method behind a lambda and [Activation] follows every path through it, with [Symbol]s for values.
/// [Join] merges paths where they meet, [Execution] collects the places that throw, and [Library] knows the JDK.
public final class Lifter {
    /// The interpreter recurses on a graph's depth, and the JIT compiler leaves large methods alone.
    private static final int MAX_NODES = 2_000;

    private Lifter() {}

    /// Lifts one application of a lambda or method reference. Captured values and the fields it reaches are read now.
    ///
    /// @param when the rows that the lambda is applied to. Each guard's and call's condition includes it.
    public static Lifted lift(Serializable lambda, List<Value> arguments, Expr when) {
        var run = new Execution(when);
        try {
            Closure closure = Lambda.closure(lambda);
            MethodType type = closure.lambda().type();
            return apply(run, type, arguments, when, passed -> closure.lambda().apply(run, closure.captured(), passed));
        } catch (Obstacle obstacle) {
            return run.stack.fallback(obstacle, () -> locate(lambda));
        }
    }

    /// Lifts one application of a record's canonical constructor.
    public static Lifted construct(Class<?> recordClass, List<Value> components, Expr when) {
        Class<?>[] types =
                Linker.components(recordClass).stream().map(Field::getType).toArray(Class<?>[]::new);
        var constructor = (Constructor<?>) Linker.method(recordClass, "<init>", types);
        var run = new Execution(when);
        try {
            return apply(
                    run,
                    MethodType.methodType(recordClass, types),
                    components,
                    when,
                    passed -> Construction.create(run, constructor, passed));
        } catch (Obstacle obstacle) {
            return run.stack.fallback(
                    obstacle,
                    () -> ClassCode.of(constructor)
                            .map(code -> code.location(0))
                            .orElse(recordClass.getName()));
        }
    }

    /// Where a lambda is written, such as "Job.java:31", or for a method reference the method, such as "Long::sum".
    /// For [EngineCode] that wraps a function, it is where that function is written.
    public static String locate(Serializable lambda) {
        return location(lambda).orElse(lambda.getClass().getName());
    }

    private static Optional<String> location(Object function) {
        return find(function)
                .map(closure -> wrappedLocation(closure)
                        .orElseGet(() ->
                                closure.lambda().location(function.getClass().isHidden())));
    }

    private static Optional<String> wrappedLocation(Closure closure) {
        if (!closure.lambda().target().isSynthetic()
                || !Linker.isEngines(closure.lambda().target().getDeclaringClass())) {
            return Optional.empty();
        }
        return closure.captured().stream()
                .flatMap(captured ->
                        captured instanceof Symbol.Known known ? location(known.object()).stream() : Stream.empty())
                .findFirst();
    }

    /// The class that a lambda's first parameter is declared with, after inference.
    public static Optional<Class<?>> parameterClass(Serializable lambda) {
        return find(lambda)
                .flatMap(found -> found.lambda().type().parameterList().stream().findFirst());
    }

    private static Optional<Closure> find(Object function) {
        try {
            return Optional.of(Lambda.closure(function));
        } catch (Obstacle _) {
            return Optional.empty();
        }
    }

    private static Lifted apply(
            Execution run, MethodType type, List<Value> arguments, Expr when, Function<List<Symbol>, Symbol> body) {
        if (arguments.size() != type.parameterCount()) {
            throw new IllegalArgumentException(
                    arguments.size() + " arguments were given to a function of type " + type);
        }
        run.assumeApplied();
        Symbol result = run.on(Condition.ALWAYS, () -> {
            List<Symbol> passed = new ArrayList<>();
            for (Value argument : arguments) {
                passed.add(Casts.adapt(run, Values.symbol(argument), Object.class, type.parameterType(passed.size())));
            }
            Symbol returned = body.apply(passed);
            return type.returnType() == void.class ? Symbols.NULL : Symbols.box(returned, type.returnType());
        });
        Value value = Values.value(run, result != null ? result : placeholder(type.returnType()));
        var lifted = new Lifted.Expressions(value, List.copyOf(run.guards()));
        checkSize(lifted, arguments, when);
        return lifted;
    }

    /// The result of a lambda that throws for every row: of the right type, if that is a primitive or a box.
    private static Symbol placeholder(Class<?> type) {
        Class<?> unboxed = Symbols.unboxed(type);
        return unboxed == void.class ? Symbols.NULL : Symbols.box(Symbols.zero(unboxed), unboxed);
    }

    private static void checkSize(Lifted.Expressions lifted, List<Value> arguments, Expr when) {
        Set<Expr> given = new HashSet<>(List.of(when));
        arguments.forEach(argument -> given.addAll(argument.exprs()));
        List<Expr> roots = new ArrayList<>(lifted.result().exprs());
        lifted.guards().forEach(guard -> roots.addAll(guard.exprs()));
        if (Graphs.ordered(roots, given::contains).size() > MAX_NODES) {
            throw Obstacle.tooLarge();
        }
    }
}
