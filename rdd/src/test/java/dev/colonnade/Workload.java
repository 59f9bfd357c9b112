package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.function.Function;
import java.io.Serializable;
import java.util.List;

/// Jobs on data of a given size, which check their own answers.
///
/// @param bytes about how much the pairs take in columns
record Workload(Colonnade ctx, Data data, Keys keys, long bytes) {
    private static final int PARTITIONS = 8;

    record Wide(long a, long b, long c, long d, long e, long f, double g, double h, int i, int j, String k, String l)
            implements Serializable {}

    static final class Blob implements Serializable {
        final long[] content = new long[250];
    }

    @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
    enum Data {
        LONGS(16, key -> key, n -> n),
        STRINGS(128, key -> "the key with the number " + key, n -> "value ".repeat(15) + n),
        RECORDS(
                128,
                key -> Pair.of(key, 7),
                n -> new Wide(n, n, n, n, n, n, n, n, 1, 2, "some text in a record", "and some more of it")),
        OBJECTS(2_048, key -> key, _ -> new Blob());

        final int rowBytes;
        final Function<Long, Object> key;
        final Function<Long, Object> value;

        Data(int rowBytes, Function<Long, Object> key, Function<Long, Object> value) {
            this.rowBytes = rowBytes;
            this.key = key;
            this.value = value;
        }
    }

    enum Keys {
        UNIFORM,
        SORTED,
        /// Three quarters of the rows have one key.
        SKEWED
    }

    enum Operator {
        REDUCE,
        AGGREGATE,
        GROUP,
        DISTINCT,
        JOIN,
        SORT,
        REPARTITION,
        CARTESIAN
    }

    private long rows() {
        return bytes / data.rowBytes / 4 * 4;
    }

    private long distinctKeys() {
        return keys == Keys.SKEWED ? rows() / 4 + 1 : rows();
    }

    private PairRdd<Object, Object> pairs(Keys order) {
        long rows = rows();
        Rdd<Long> numbers = ctx.range(0, rows, PARTITIONS);
        PairRdd<Long, Long> pairs = switch (order) {
            case UNIFORM -> numbers.keyBy(n -> n * 1_000_000_007 % rows);
            case SORTED -> numbers.keyBy(n -> n);
            case SKEWED -> numbers.keyBy(n -> n % 4 == 0 ? n : 1);
        };
        var key = data.key;
        return pairs.mapToPair(pair -> Pair.of(key.call(pair.key()), pair.value()))
                .mapValues(data.value);
    }

    void run(Operator operator) {
        PairRdd<Object, Object> pairs = pairs(keys);
        switch (operator) {
            case REDUCE -> expect(pairs.reduceByKey((first, _) -> first).count(), distinctKeys());
            case AGGREGATE -> expectSizes(pairs.aggregateByKey(0L, (count, _) -> count + 1, Long::sum));
            case GROUP -> expectSizes(pairs.groupByKey().mapValues(Workload::size));
            case DISTINCT -> expect(pairs.keys().distinct().count(), distinctKeys());
            case JOIN -> expect(read(pairs.join(pairs(Keys.SORTED))), rows());
            case SORT -> expectSorted(pairs);
            case REPARTITION -> expect(read(pairs.repartition(5)), rows());
            case CARTESIAN -> expect(read(ctx.range(0, 2, 1).cartesian(pairs.coalesce(2))), 2 * rows());
        }
    }

    /// Unlike `count`, this needs every column.
    private static long read(Dataset<?> dataset) {
        return Fingerprint.of(dataset).stream().mapToLong(Fingerprint::count).sum();
    }

    static long size(Iterable<?> group) {
        long size = 0;
        for (Object _ : group) {
            size++;
        }
        return size;
    }

    private void expectSizes(PairRdd<Object, Long> sizes) {
        Pair<Long, Long> totals = sizes.map(pair -> Pair.of(1L, pair.value()))
                .reduce((a, b) -> Pair.of(a.key() + b.key(), a.value() + b.value()));
        assertThat(totals).isEqualTo(Pair.of(distinctKeys(), rows()));
    }

    @SuppressWarnings("unchecked") // The keys are longs or strings.
    private void expectSorted(PairRdd<Object, Object> pairs) {
        PairRdd<Object, Object> comparable = data == Data.RECORDS
                ? pairs.mapToPair(pair -> Pair.of(((Pair<?, ?>) pair.key()).key(), pair.value()))
                : pairs;
        List<Long> inOrder = comparable.sortByKey().runJob(sorted -> {
            long count = 0;
            for (Object last = null; sorted.hasNext(); ) {
                Object key = sorted.next().key();
                count += last == null || ((Comparable<Object>) last).compareTo(key) <= 0 ? 1 : 0;
                last = key;
            }
            return count;
        });
        expect(inOrder.stream().mapToLong(Long::longValue).sum(), rows());
    }

    private static void expect(long actual, long expected) {
        assertThat(actual).isEqualTo(expected);
    }
}
