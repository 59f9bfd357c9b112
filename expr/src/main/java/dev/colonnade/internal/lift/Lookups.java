package dev.colonnade.internal.lift;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.lift.Symbol.Known;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/// Reads of captured collections. Like a captured array, one is taken not to change while a job runs.
final class Lookups {
    /// Reading these changes nothing and runs none of the user's code, which is not so for a `LinkedHashMap` in access
    /// order or a `TreeMap` with a comparator.
    private static final Set<Class<?>> READABLE = Set.of(
            ArrayList.class,
            HashMap.class,
            HashSet.class,
            LinkedHashSet.class,
            Arrays.asList().getClass(),
            List.of().getClass(),
            List.of(0).getClass(),
            Set.of().getClass(),
            Set.of(0).getClass(),
            Map.of().getClass(),
            Map.of(0, 0).getClass());

    private Lookups() {}

    static boolean isReadable(Class<?> type) {
        return READABLE.contains(type);
    }

    static Symbol call(Execution run, Method method, List<Symbol> arguments) {
        Object collection = ((Known) arguments.getFirst()).object();
        return switch (method.getName()) {
            case "contains", "containsKey", "indexOf", "isEmpty", "size" -> HeapCalls.call(run, method, arguments);
            case "get" -> get(run, method, arguments);
            case "iterator" -> new Cursor(run, (Collection<?>) collection);
            case "getOrDefault" -> getOrDefault(run, arguments.subList(0, 2), arguments.get(2));
            default -> throw Obstacle.unknownCall(method);
        };
    }

    private static Symbol get(Execution run, Method method, List<Symbol> arguments) {
        Object collection = ((Known) arguments.getFirst()).object();
        if (collection instanceof List<?> list
                && !HeapObjects.areKnown(arguments)
                && Elements.selectsAmong(list.size(), elementClass(list))) {
            Expr index = Symbols.number(arguments.get(1));
            HeapCalls.guard(run, Exprs.outside(index, 0, list.size() - 1), method, arguments);
            return Join.select(
                    run,
                    index,
                    list.stream()
                            .map(element -> Captures.parameter(element, Object.class))
                            .toList());
        }
        return HeapCalls.call(
                run, method, arguments, found -> HeapObjects.nullableSymbol(run, found, elementClass(collection)));
    }

    private static Symbol getOrDefault(Execution run, List<Symbol> mapAndKey, Symbol otherwise) {
        Symbol found = call(run, PureMethods.find(Map.class, "get", Object.class), mapAndKey);
        Object map = ((Known) mapAndKey.getFirst()).object();
        Expr hasKey = map instanceof HashMap<?, ?> mutable && mutable.containsValue(null)
                ? ((Symbol.Primitive) call(run, PureMethods.find(Map.class, "containsKey", Object.class), mapAndKey))
                        .truth()
                : found.present();
        return run.choose(hasKey, () -> found, () -> otherwise);
    }

    /// The class of all the elements or values, or `Object` if they differ.
    private static Class<?> elementClass(Object collection) {
        Collection<?> elements = collection instanceof Map<?, ?> map ? map.values() : (Collection<?>) collection;
        List<Class<?>> classes = elements.stream()
                .filter(Objects::nonNull)
                .<Class<?>>map(
                        element -> element instanceof Enum<?> member ? member.getDeclaringClass() : element.getClass())
                .distinct()
                .toList();
        return classes.size() == 1 ? classes.getFirst() : Object.class;
    }
}
