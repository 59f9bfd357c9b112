package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.HeapFunction;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;

/// A static method of this package that expressions call.
record Helper(HeapFunction function) {
    static Helper of(Class<?> owner, String name) {
        Method method = Stream.of(owner.getDeclaredMethods())
                .filter(candidate -> candidate.getName().equals(name))
                .findFirst()
                .orElseThrow();
        try {
            return new Helper(new HeapFunction(
                    owner.getSimpleName() + "." + name, MethodHandles.lookup().unreflect(method)));
        } catch (IllegalAccessException e) {
            throw new LinkageError(name, e);
        }
    }

    /// @param when the condition under which the result matters
    Expr call(Expr when, Expr... arguments) {
        return Exprs.call(function, when, List.of(arguments));
    }
}
