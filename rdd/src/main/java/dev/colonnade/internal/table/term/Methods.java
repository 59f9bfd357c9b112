package dev.colonnade.internal.table.term;

import dev.colonnade.internal.expr.HeapFunction;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/// The Java methods that terms call, each looked up when it is first needed.
final class Methods {
    private static final Map<List<?>, HeapFunction> FOUND = new ConcurrentHashMap<>();

    private Methods() {}

    /// @param parameters may be left out if the name is not overloaded
    static HeapFunction of(Class<?> owner, String name, Class<?>... parameters) {
        return find(owner, name, List.of(parameters), false);
    }

    /// One that [HeapFunction#isUnbounded].
    static HeapFunction unbounded(Class<?> owner, String name) {
        return find(owner, name, List.of(), true);
    }

    private static HeapFunction find(Class<?> owner, String name, List<Class<?>> parameters, boolean unbounded) {
        return FOUND.computeIfAbsent(List.of(owner, name, parameters), _ -> {
            Method method = Stream.of(owner.getMethods())
                    .filter(candidate -> candidate.getName().equals(name))
                    .filter(candidate ->
                            parameters.isEmpty() || parameters.equals(List.of(candidate.getParameterTypes())))
                    .min(Comparator.comparingInt(Method::getParameterCount))
                    .orElseThrow();
            return HeapFunction.of(owner.getSimpleName() + "." + name, method, unbounded);
        });
    }
}
