package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.ml.feature.Categories;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.Lookup;
import dev.colonnade.internal.ml.feature.RowContext;
import dev.colonnade.internal.ml.statistic.CategoryCounts;
import java.util.Arrays;

/// A number for each category, and one for any other.
@SuppressWarnings("ArrayRecordComponent")
record Encoding(Unknown handleUnknown, double unknownValue, Categories categories, double[] numbers)
        implements ColumnTransform {
    /// Each category's share of the rows, or with `normalize` off their count.
    static ColumnEstimator frequency(Options options) {
        boolean normalize = options.flag("normalize", true);
        Unknown unknown = Unknown.of(options);
        return column -> column.from(new CategoryCounts(column.index(), CategoryCounts.Order.VALUE), found -> {
            double whole = normalize ? (double) found.rows() : 1;
            return new Encoding(
                    unknown,
                    0,
                    found.categories(),
                    Arrays.stream(found.counts())
                            .mapToDouble(count -> count / whole)
                            .toArray());
        });
    }

    @Override
    public Feature.Dense apply(Feature.Dense input, RowContext row) {
        return input.with(handleUnknown.handle(input, Lookup.number(input, categories, numbers), unknownValue, row));
    }
}
