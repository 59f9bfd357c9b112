package dev.colonnade.internal.collect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/// For the short lists that setting up a task goes through by the hundred. Starting a stream takes longer than they do.
public final class Lists {
    private Lists() {}

    /// An immutable list of what `element` gives for each index, which may not be null.
    @SuppressWarnings("unchecked") // The array has only such elements, and does not escape.
    public static <T> List<T> generate(int size, IntFunction<? extends T> element) {
        Object[] elements = new Object[size];
        Arrays.setAll(elements, element);
        return (List<T>) List.of(elements);
    }

    /// Likewise for each element of a list.
    public static <T, R> List<R> map(List<T> elements, Function<? super T, ? extends R> transform) {
        return generate(elements.size(), index -> transform.apply(elements.get(index)));
    }

    public static <T> long sum(Collection<T> elements, ToLongFunction<? super T> measure) {
        long sum = 0;
        for (T element : elements) {
            sum += measure.applyAsLong(element);
        }
        return sum;
    }

    public static <T> boolean any(List<T> elements, Predicate<? super T> test) {
        for (T element : elements) {
            if (test.test(element)) {
                return true;
            }
        }
        return false;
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

    /// The numbers below `size` that pass a test.
    public static List<Integer> indicesWhere(int size, Predicate<Integer> keep) {
        return filter(generate(size, Integer::valueOf), keep);
    }

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first.size() + second.size());
        both.addAll(first);
        both.addAll(second);
        return both;
    }
}
