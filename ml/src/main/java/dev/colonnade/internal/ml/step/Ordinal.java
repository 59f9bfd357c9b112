package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.ml.feature.Categories;
import dev.colonnade.internal.ml.feature.Doubles;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.Lookup;
import dev.colonnade.internal.ml.feature.RowContext;
import dev.colonnade.internal.ml.statistic.CategoryCounts;
import java.util.function.Supplier;

/// Numbers the categories from 0.
record Ordinal(CategoryCounts.Order order, Unknown handleUnknown, double unknownValue, double missingValue)
        implements ColumnEstimator {
    record Codes(Unknown handleUnknown, double unknownValue, double missingValue, Categories categories)
            implements ColumnTransform {
        @Override
        public Feature apply(Feature.Dense input, RowContext row) {
            Expr code = handleUnknown.handle(input, Lookup.position(input, categories), unknownValue, row);
            return input.with(
                    categories.missingAt() == Categories.NONE
                            ? code
                            : Exprs.select(input.isMissing(), Doubles.of(missingValue), code));
        }
    }

    static Ordinal of(Options options) {
        return new Ordinal(
                options.choice("order", CategoryCounts.Order.VALUE),
                Unknown.of(options),
                options.number("unknown_value", -1),
                options.number("encoded_missing_value", Double.NaN));
    }

    @Override
    public Supplier<Codes> fit(TrainingColumn column) {
        return column.from(new CategoryCounts(column.index(), order), counts -> {
            Categories categories = counts.categories();
            int codes = categories.size() - (categories.missingAt() == Categories.NONE ? 0 : 1);
            if (unknownValue >= 0 && unknownValue < codes && unknownValue == Math.rint(unknownValue)) {
                throw column.problem("has " + codes + " categories, so the unknown_value is the code of one.");
            }
            return new Codes(handleUnknown, unknownValue, missingValue, categories);
        });
    }
}
