package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.ml.feature.Categories;
import dev.colonnade.internal.ml.feature.Doubles;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.Kind;
import dev.colonnade.internal.ml.feature.Lookup;
import dev.colonnade.internal.ml.feature.RowContext;
import dev.colonnade.internal.ml.statistic.DistinctValue;
import dev.colonnade.internal.ml.statistic.Statistic;
import dev.colonnade.internal.table.term.QueryException;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// For each category of a feature and each fold: the rows, and the sums of their targets and of the squares of those.
record TargetSums(int feature, Target target, Folds folds) implements Statistic.ByValue<TargetSums.Result> {
    private static final int SUMS = 3;

    /// @param positive the text that counts as 1, where any other counts as 0
    record Target(String column, @Nullable String positive) implements Serializable {
        Expr of(RowContext row) {
            Feature.Dense target = row.column(column);
            String name = "The target " + ColumnNames.quote(column);
            if ((target.kind() == Kind.TEXT) != (positive != null)) {
                throw new QueryException(
                        name
                                + (positive == null
                                        ? " holds text, so the option positive has to say which text counts as 1."
                                        : " holds numbers or booleans, which count as they are. Leave out the option positive."));
            }
            Expr value = positive == null
                    ? target.number()
                    : Exprs.select(target.isMissing(), Doubles.NAN, isPositive(target, positive));
            Expr isFinite = Doubles.isLess(Doubles.times(value, value), Exprs.of(Double.POSITIVE_INFINITY));
            row.refuse(
                    Exprs.not(isFinite),
                    Value.of(value),
                    _ -> name + " is missing or infinite in some rows. Filter those out first.");
            return value;
        }

        private static Expr isPositive(Feature.Dense target, String positive) {
            Expr found = Lookup.position(
                    target, Categories.of(Kind.TEXT, Collections.<@Nullable Object>singletonList(positive)));
            return Doubles.indicator(Exprs.not(Doubles.isNan(found)));
        }
    }

    record Sums(double count, double sum, double squares) {
        static final Sums NONE = new Sums(0, 0, 0);

        Sums plus(Sums other) {
            return new Sums(count + other.count, sum + other.sum, squares + other.squares);
        }

        double mean() {
            return sum / count;
        }

        double variance() {
            return Math.max(0, squares / count - mean() * mean());
        }
    }

    /// @param numbers by category, then by fold
    @SuppressWarnings("ArrayRecordComponent")
    record Result(Categories categories, int folds, double[] numbers) implements Serializable {
        Sums of(int category, IntPredicate isUsed) {
            Sums sums = Sums.NONE;
            for (int fold = 0; fold < folds; fold++) {
                int at = SUMS * (category * folds + fold);
                sums = isUsed.test(fold) ? sums.plus(new Sums(numbers[at], numbers[at + 1], numbers[at + 2])) : sums;
            }
            return sums;
        }

        Sums overall(IntPredicate isUsed) {
            return IntStream.range(0, categories.size())
                    .mapToObj(category -> of(category, isUsed))
                    .reduce(Sums.NONE, Sums::plus);
        }
    }

    @Override
    public Feature.Dense key(List<Feature.Dense> features, RowContext row) {
        return features.get(feature);
    }

    @Override
    public List<Expr> amounts(RowContext row) {
        Expr value = target.of(row);
        Expr fold = row.position().map(folds::of).orElse(Exprs.of(0L));
        return IntStream.range(0, folds.count())
                .mapToObj(number -> Exprs.with(fold, Op.EQUAL, number))
                .flatMap(isIn -> Stream.of(Doubles.ONE, value, Doubles.times(value, value))
                        .map(amount -> Exprs.select(isIn, amount, Doubles.ZERO)))
                .toList();
    }

    @Override
    public Statistic.Reader<Result> start(Kind kind, String name, Statistic.Totals totals) {
        var categories = new Categories.Builder(kind, "the column " + ColumnNames.quote(name));
        DoubleStream.Builder numbers = DoubleStream.builder();
        return new Statistic.Reader<>() {
            @Override
            public void add(DistinctValue value) {
                value.addTo(categories, kind);
                IntStream.range(0, SUMS * folds.count()).mapToDouble(value::sum).forEach(numbers);
            }

            @Override
            public Result finish() {
                return new Result(
                        categories.build(), folds.count(), numbers.build().toArray());
            }
        };
    }
}
