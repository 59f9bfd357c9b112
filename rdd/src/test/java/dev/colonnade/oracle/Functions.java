package dev.colonnade.oracle;

import dev.colonnade.Pair;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// What the lambdas of a step compute, in all three of its forms.
///
/// @param distinct about how many different keys, and how many different values, the functions give
/// @param calls null to have the functions compiled. Otherwise each adds to it, which no lifter can take.
record Functions<K, V>(Kind<K> keys, Kind<V> values, int distinct, long salt, LongAdder calls) implements Serializable {
    private void touch() {
        if (calls != null) {
            calls.increment();
        }
    }

    private int scatter(long number, int bound) {
        touch();
        return (int) (((number + salt) * 0x9E3779B97F4A7C15L) >>> 40) % bound;
    }

    K key(long number) {
        return keys.of(scatter(number, distinct));
    }

    V value(long number) {
        return values.of(scatter(~number, distinct));
    }

    Pair<K, V> pair(long number) {
        return Pair.of(key(number), value(31 * number));
    }

    long code(V value) {
        touch();
        return values.code(value);
    }

    /// A code that a double holds exactly.
    int shortCode(V value) {
        return (int) code(value);
    }

    long code(K key, V value) {
        return 31 * keys.code(key) + code(value);
    }

    /// A key with a value that follows from it.
    Pair<K, V> valued(K key) {
        return Pair.of(key, value(keys.code(key)));
    }

    K keyOf(V value) {
        return key(code(value));
    }

    long add(long total, V value) {
        return total + code(value);
    }

    long sum(List<V> all) {
        return all.stream().mapToLong(this::code).sum();
    }

    boolean keeps(K key, V value) {
        return scatter(code(key, value), 4) != 0;
    }

    V next(V value) {
        return value(code(value));
    }

    /// Tells its arguments apart.
    V mix(V left, V right) {
        return value(31 * code(left) + code(right));
    }

    V merge(V left, V right) {
        touch();
        return values.merge(left, right);
    }

    /// None, one or two numbers.
    Stream<Long> several(long number) {
        return LongStream.range(0, scatter(number, 3)).mapToObj(copy -> number + copy);
    }

    /// Depends on which values each group has, but not on their order.
    V summary(List<? extends Iterable<V>> groups) {
        long total = 0;
        for (Iterable<V> group : groups) {
            total *= 31;
            for (V value : group) {
                total += code(value) + 1;
            }
        }
        return value(total);
    }

    /// A total order of pairs.
    int compare(Pair<K, V> left, Pair<K, V> right) {
        int byValue = values.compare(left.value(), right.value());
        return byValue != 0 ? byValue : keys.compare(left.key(), right.key());
    }
}
