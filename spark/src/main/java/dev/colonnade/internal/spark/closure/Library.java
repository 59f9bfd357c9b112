package dev.colonnade.internal.spark.closure;

import dev.colonnade.internal.collect.RecentlyUsed;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// What one context knows of its user's code. Safe to share between threads.
final class Library {
    private final Map<Class<?>, Code> code = new ConcurrentHashMap<>();

    /// A job that is run again, with other values or not, has the same roots.
    private final RecentlyUsed<Reach.Roots, Reach.Findings> known = new RecentlyUsed<>();

    /// The classes that earlier stages had objects of, which may be in shuffles and caches now.
    private final Set<Class<?>> elementClasses = ConcurrentHashMap.newKeySet();

    /// Of all that has been written so far.
    Reach.Findings reachOf(Manifest manifest) {
        var roots = new Reach.Roots(functions(manifest), objects(manifest), Set.copyOf(elementClasses));
        return known.getOrMake(roots, () -> Reach.from(roots, type -> code.computeIfAbsent(type, Code::of)));
    }

    /// Takes in what a stage that is about to run may leave behind.
    void expect(Reach.Findings stage) {
        elementClasses.addAll(stage.instantiated());
    }

    private static List<Reach.Start> functions(Manifest manifest) {
        List<Reach.Start> starts = new ArrayList<>();
        for (SerializedLambda lambda : manifest.lambdas) {
            Code.handled(
                            lambda.getImplMethodKind(),
                            lambda.getImplClass(),
                            lambda.getImplMethodName() + lambda.getImplMethodSignature())
                    .forEach(use -> starts.add(new Reach.Start(use, manifest.homeOf(lambda))));
        }
        return starts.stream().distinct().toList();
    }

    private static Set<Class<?>> objects(Manifest manifest) {
        return Stream.concat(
                        manifest.instantiated.stream(),
                        manifest.classes.stream().filter(type -> type.isRecord() || type.isEnum()))
                .filter(Code::isUsers)
                .collect(Collectors.toUnmodifiableSet());
    }
}
