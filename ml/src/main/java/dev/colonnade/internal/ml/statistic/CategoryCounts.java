package dev.colonnade.internal.ml.statistic;

import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.ml.feature.Categories;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.Kind;
import dev.colonnade.internal.ml.feature.RowContext;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/// The categories of a feature, and how often each occurs. The missing value, if it occurs, is the last.
public record CategoryCounts(int feature, Order order) implements Statistic.ByValue<CategoryCounts.Result> {
    public enum Order {
        VALUE,
        /// The most frequent first, and ties by value.
        FREQUENCY
    }

    @SuppressWarnings("ArrayRecordComponent")
    public record Result(Categories categories, long[] counts) implements Serializable {
        private static final int INDEX_BITS = Integer.numberOfTrailingZeros(Categories.MAX_SIZE);

        public long rows() {
            return Arrays.stream(counts).sum();
        }

        private Result byFrequency() {
            long[] keys = new long[counts.length];
            Arrays.setAll(keys, index -> (index == categories.missingAt() ? 0 : -counts[index] << INDEX_BITS) | index);
            Arrays.sort(keys);
            int[] order = Arrays.stream(keys)
                    .mapToInt(key -> (int) key & (Categories.MAX_SIZE - 1))
                    .toArray();
            return new Result(
                    categories.pick(order),
                    Arrays.stream(order).mapToLong(index -> counts[index]).toArray());
        }
    }

    @Override
    public Feature.Dense key(List<Feature.Dense> features, RowContext row) {
        return features.get(feature);
    }

    @Override
    public Statistic.Reader<Result> start(Kind kind, String name, Statistic.Totals totals) {
        var categories = new Categories.Builder(kind, "the column " + ColumnNames.quote(name));
        LongStream.Builder counts = LongStream.builder();
        return new Statistic.Reader<>() {
            @Override
            public void add(DistinctValue value) {
                value.addTo(categories, kind);
                counts.add(value.count());
            }

            @Override
            public Result finish() {
                var byValue = new Result(categories.build(), counts.build().toArray());
                return order == Order.VALUE ? byValue : byValue.byFrequency();
            }
        };
    }
}
