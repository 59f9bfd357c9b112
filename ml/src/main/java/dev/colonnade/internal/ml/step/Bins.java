package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.ml.feature.Doubles;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.RowContext;
import dev.colonnade.internal.ml.statistic.Quantiles;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/// Cuts a column's range into bins. Each includes its lower edge, and the outer two also take what lies beyond them.
public record Bins(Encode encode, List<Double> edges) implements ColumnTransform {
    private static final int MAX_BINS = 1 << 16;
    /// Up to so many edges are all compared, in lanes. More are searched.
    private static final int MAX_COMPARED = 16;

    private static final HeapFunction FIND = HeapFunction.of(Search.class, "find");

    public enum Encode {
        ONE_HOT,
        ORDINAL
    }

    private enum Strategy {
        QUANTILE,
        UNIFORM
    }

    /// Generated code calls it.
    public static final class Search {
        private final double[] edges;

        private Search(double[] edges) {
            this.edges = edges;
        }

        public double find(double x) {
            return Ascending.countUpTo(edges, x);
        }
    }

    static ColumnEstimator of(Options options) {
        Encode encode = options.choice("encode", Encode.ONE_HOT);
        Optional<Strategy> strategy = options.choice("strategy", List.of(Strategy.values()));
        int given = options.integer("n_bins", 2, MAX_BINS, 0);
        Optional<double[]> edges = options.ascending("edges", 2, MAX_BINS + 1);
        if (edges.isPresent()) {
            if (strategy.isPresent() || given > 0) {
                throw options.problem("has edges, so it cannot also have a strategy or n_bins");
            }
            return _ -> () -> between(encode, edges.get());
        }
        int count = 1 + (given > 0 ? given : 5);
        return switch (strategy.orElse(Strategy.QUANTILE)) {
            case UNIFORM ->
                column -> column.fromMoments(
                        moments -> between(encode, Quantiles.evenly(moments.min(), moments.max(), count)));
            case QUANTILE ->
                column -> column.fromQuantiles(
                        Quantiles.percentiles(column.index(), Quantiles.evenly(0, 100, count)),
                        quantiles -> between(encode, quantiles));
        };
    }

    /// Repeated edges merge their bins, down to one bin.
    private static Bins between(Encode encode, double[] edges) {
        List<Double> distinct =
                Arrays.stream(edges).map(edge -> edge + 0.0).distinct().boxed().toList();
        return new Bins(encode, distinct.size() > 1 ? distinct : Collections.nCopies(2, distinct.getFirst()));
    }

    @Override
    public Feature apply(Feature.Dense input, RowContext row) {
        Expr x = input.number();
        Expr bin = bin(x, edges.subList(1, edges.size() - 1));
        if (encode == Encode.ORDINAL) {
            return input.with(Doubles.unlessMissing(x, bin));
        }
        Expr index = Exprs.convert(Exprs.select(Doubles.isNan(x), Exprs.of(-1.0), bin), Type.INT);
        return new Feature.Sparse(
                edges.size() - 1, at -> input.name() + "_" + at, List.of(new Feature.Entry(index, Doubles.ONE)));
    }

    private static Expr bin(Expr x, List<Double> inner) {
        if (inner.size() > MAX_COMPARED) {
            return Doubles.call(
                    FIND,
                    new Search(inner.stream().mapToDouble(Double::doubleValue).toArray()),
                    x);
        }
        return inner.stream()
                .map(edge -> Doubles.indicator(Exprs.apply(Op.LESS_OR_EQUAL, Doubles.of(edge), x)))
                .reduce(Doubles.ZERO, Doubles::plus);
    }
}
