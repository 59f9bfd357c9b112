package dev.colonnade.internal.expr;

import dev.colonnade.internal.collect.Lists;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A place where a lambda throws. For one row, the first guard of a pipeline that fails is the one that counts.
///
/// @param fails true for the rows that reach this place and throw there
/// @param arguments what `exception` needs, which pruning therefore keeps
/// @param stack the user's frames, innermost first
public record Guard(Expr fails, List<Value> arguments, ExceptionFactory exception, List<StackTraceElement> stack) {
    /// Makes the exception from the failing row's arguments, as objects.
    @FunctionalInterface
    public interface ExceptionFactory {
        /// Returns the exception, or throws it by repeating the call that failed.
        Throwable create(@Nullable Object[] arguments) throws Throwable;
    }

    public List<Expr> exprs() {
        return Stream.concat(Stream.of(fails), arguments.stream().flatMap(argument -> argument.exprs().stream()))
                .toList();
    }

    public static Expr anyFails(List<Guard> guards) {
        Expr any = Exprs.FALSE;
        for (Guard guard : guards) {
            any = Exprs.or(any, guard.fails);
        }
        return any;
    }

    public Guard onlyIf(Expr condition) {
        return new Guard(Exprs.and(condition, fails), arguments, exception, stack);
    }

    public Guard map(UnaryOperator<Expr> rewrite) {
        return new Guard(
                rewrite.apply(fails), Lists.map(arguments, argument -> argument.map(rewrite)), exception, stack);
    }

    /// The exception for the interpreter's current row, with the user's source lines as its stack trace.
    public Throwable raise(Interpreter row) {
        Throwable thrown;
        try {
            thrown = exception.create(arguments.stream().map(row::materialize).toArray());
        } catch (Throwable e) {
            thrown = e;
        }
        thrown.setStackTrace(stack.toArray(StackTraceElement[]::new));
        return thrown;
    }
}
