package dev.colonnade.internal.collect;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/// For the short lists that setting up a task goes through by the hundred. Starting a stream takes longer than they do.
public final class Lists {
    private Lists() {}

    /// An immutable list of the results, none of which may be null.
    @SuppressWarnings("unchecked") // The array has only results, and does not escape.
    public static <T, R> List<R> map(List<T> elements, Function<? super T, ? extends R> transform) {
        Object[] results = new Object[elements.size()];
        for (int index = 0; index < results.length; index++) {
            results[index] = transform.apply(elements.get(index));
        }
        return (List<R>) List.of(results);
    }

    public static <T> List<T> filter(List<T> elements, Predicate<? super T> keep) {
        List<T> kept = new ArrayList<>();
        for (T element : elements) {
            if (keep.test(element)) {
                kept.add(element);
            }
        }
        return kept;
    }

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first.size() + second.size());
        both.addAll(first);
        both.addAll(second);
        return both;
    }
}
