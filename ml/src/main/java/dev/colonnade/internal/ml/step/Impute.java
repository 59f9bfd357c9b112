package dev.colonnade.internal.ml.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.colonnade.internal.kernels.Moments;
import dev.colonnade.internal.ml.feature.Doubles;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.Kind;
import dev.colonnade.internal.ml.feature.RowContext;
import dev.colonnade.internal.ml.statistic.FeatureMoments;
import dev.colonnade.internal.ml.statistic.Mode;
import dev.colonnade.internal.ml.statistic.Quantiles;
import dev.colonnade.internal.ml.statistic.Training;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// Replaces missing values.
record Impute(Strategy strategy, Optional<JsonNode> fillValue, boolean addIndicator) implements Estimator {
    enum Strategy {
        MEAN,
        MEDIAN,
        MOST_FREQUENT,
        CONSTANT
    }

    /// @param indicator whether there is also a feature that says where values were missing
    record Fill(Kind type, Object value, boolean indicator) implements Serializable {
        Feature.Dense apply(Feature.Dense input) {
            return (type == Kind.NUMBER ? input.with(input.number()) : input).filledWith(value);
        }
    }

    record Fills(List<Fill> columns) implements Transform {
        @Override
        public List<Feature.Dense> apply(List<Feature.Dense> inputs, RowContext row) {
            List<Feature.Dense> features = new ArrayList<>(EachColumn.zip(inputs, columns, Fill::apply));
            for (int index = 0; index < inputs.size(); index++) {
                Feature.Dense input = inputs.get(index);
                row.note(RowContext.Event.IMPUTED, input.name(), input.isMissing());
                if (columns.get(index).indicator()) {
                    features.add(Feature.Dense.ofNumber(
                            "missingindicator_" + input.name(), Doubles.indicator(input.isMissing())));
                }
            }
            return features;
        }
    }

    static Impute of(Options options) {
        var impute = new Impute(
                options.choice("strategy", Strategy.MEAN),
                options.scalar("fill_value"),
                options.flag("add_indicator", false));
        if (impute.fillValue.isPresent() && impute.strategy != Strategy.CONSTANT) {
            throw options.problem("fill_value", "goes only with the strategy constant");
        }
        return impute;
    }

    @Override
    public Supplier<Fills> fit(Training data) {
        List<Supplier<Fill>> fills =
                TrainingColumn.all(data).stream().map(this::fit).toList();
        return () -> new Fills(fills.stream().map(Supplier::get).toList());
    }

    private Supplier<Fill> fit(TrainingColumn column) {
        Supplier<Object> value = value(column);
        Supplier<Boolean> indicator = addIndicator
                ? column.from(new FeatureMoments(column.index(), true), gaps -> gaps.max() > 0)
                : () -> false;
        return () -> {
            Object found = value.get();
            return new Fill(
                    found instanceof Double ? Kind.NUMBER : column.feature().kind(), found, indicator.get());
        };
    }

    private Supplier<Object> value(TrainingColumn column) {
        if (column.feature().kind() == Kind.TEXT && (strategy == Strategy.MEAN || strategy == Strategy.MEDIAN)) {
            throw column.problem("holds text, so the strategy must be most_frequent or constant.");
        }
        return switch (strategy) {
            case MEAN -> column.fromMoments(Moments::mean);
            case MEDIAN -> column.fromQuantiles(Quantiles.percentiles(column.index(), 50), median -> median[0]);
            case MOST_FREQUENT ->
                column.from(new Mode(column.index()), mode -> {
                    column.requireValues(!mode.isEmpty());
                    return mode.getFirst();
                });
            case CONSTANT -> {
                Object constant = constant(column);
                yield () -> constant;
            }
        };
    }

    private Object constant(TrainingColumn column) {
        Kind kind = column.feature().kind();
        if (fillValue.isEmpty()) {
            return kind == Kind.TEXT ? "missing_value" : kind.box(0);
        }
        JsonNode value = fillValue.get();
        if (kind == Kind.TEXT) {
            return value.asText();
        }
        if (value.isTextual()) {
            throw column.problem("holds no text, so it cannot be filled with " + value + ".");
        }
        if (kind == Kind.BOOLEAN && value.isBoolean()) {
            return value.booleanValue();
        }
        return kind == Kind.INTEGER && Options.isInteger(value, Long.MIN_VALUE, Long.MAX_VALUE)
                ? (Object) value.longValue()
                : (Object) value.asDouble();
    }
}
