package dev.colonnade.internal.ml.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.RowContext;
import dev.colonnade.internal.table.term.QueryException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Gives each category the mean of a target, drawn towards the mean of all rows.
///
/// @param smooth as how many rows that mean counts. If it is NaN, each category gets the empirical Bayes estimate.
record TargetEncode(TargetSums.Target of, double smooth, Folds folds, Unknown handleUnknown)
        implements ColumnEstimator {
    /// Encodes the rows of each fold by the targets of all the others.
    private record CrossFitted(Encoding forNewRows, Folds folds, List<Encoding> ofFolds) implements ColumnTransform {
        @Override
        public Feature apply(Feature.Dense input, RowContext row) {
            Expr fold = folds.of(row.position().orElseThrow());
            Expr value = ofFolds.getFirst().apply(input, row).value();
            for (int number = 1; number < ofFolds.size(); number++) {
                value = Exprs.select(
                        Exprs.with(fold, Op.EQUAL, number),
                        ofFolds.get(number).apply(input, row).value(),
                        value);
            }
            return input.with(value);
        }
    }

    static TargetEncode of(Options options) {
        var target = new TargetSums.Target(
                options.column("target"),
                options.scalar("positive").map(JsonNode::asText).orElse(null));
        double smooth = options.find("smooth", TargetEncode::isSmoothing, "auto, or a number that is 0 or more")
                .filter(JsonNode::isNumber)
                .map(JsonNode::doubleValue)
                .orElse(Double.NaN);
        return new TargetEncode(target, smooth, Folds.of(options), Unknown.of(options));
    }

    private static boolean isSmoothing(JsonNode node) {
        return node.asText().equals("auto")
                || (node.isNumber() && node.doubleValue() >= 0 && Double.isFinite(node.doubleValue()));
    }

    @Override
    public Optional<String> target() {
        return Optional.of(of.column());
    }

    @Override
    public Supplier<ColumnTransform> fit(TrainingColumn column) {
        Optional<RowContext.Position> position = column.data().row().position();
        if (position.isPresent() && position.get().rows() < folds.count()) {
            throw new QueryException("There are fewer rows than the " + folds.count() + " folds of cv.");
        }
        return column.from(new TargetSums(column.index(), of, position.isPresent() ? folds : Folds.ONE), sums -> {
            TargetSums.Sums all = sums.overall(_ -> true);
            if (of.positive() != null && all.sum() == 0) {
                throw new QueryException("The target " + ColumnNames.quote(of.column()) + " is never "
                        + ColumnNames.quote(of.positive()) + ".");
            }
            Encoding encoding = encoding(sums, _ -> true);
            if (position.isEmpty()) {
                return encoding;
            }
            List<Encoding> ofFolds = IntStream.range(0, folds.count())
                    .mapToObj(own -> encoding(sums, fold -> fold != own))
                    .map(others -> Double.isNaN(others.unknownValue()) ? encoding : others)
                    .toList();
            return new CrossFitted(encoding, folds, ofFolds);
        });
    }

    private Encoding encoding(TargetSums.Result sums, IntPredicate isUsed) {
        TargetSums.Sums all = sums.overall(isUsed);
        double[] numbers = new double[sums.categories().size()];
        Arrays.setAll(numbers, category -> estimate(sums.of(category, isUsed), all));
        return new Encoding(handleUnknown, all.mean(), sums.categories(), numbers);
    }

    private double estimate(TargetSums.Sums own, TargetSums.Sums all) {
        if (own.count() == 0 || all.variance() == 0) {
            return all.mean();
        }
        double priorRows = Double.isNaN(smooth) ? own.variance() / all.variance() : smooth;
        return (own.sum() + priorRows * all.mean()) / (own.count() + priorRows);
    }
}
