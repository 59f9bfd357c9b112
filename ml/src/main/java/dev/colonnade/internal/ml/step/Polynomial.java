package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.ml.feature.Doubles;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.RowContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Every product of up to `degree` inputs: `1, a, b, a^2, a b, b^2`.
record Polynomial(int degree, boolean interactionOnly, boolean includeBias) implements Transform.Fixed {
    private static final int MAX_DEGREE = 100;

    /// @param factors the positions of inputs, in ascending order
    private record Product(List<Integer> factors, Expr value) {
        Product times(int position, Expr factor) {
            return new Product(
                    Stream.concat(factors.stream(), Stream.of(position)).toList(),
                    factors.isEmpty() ? factor : Doubles.times(value, factor));
        }

        Feature.Dense feature(List<Feature.Dense> inputs) {
            var name = new StringJoiner(" ").setEmptyValue("1");
            factors.stream().distinct().forEach(factor -> {
                int power = Collections.frequency(factors, factor);
                name.add(inputs.get(factor).name() + (power > 1 ? "^" + power : ""));
            });
            return Feature.Dense.ofNumber(name.toString(), value);
        }
    }

    static Polynomial of(Options options) {
        return new Polynomial(
                options.integer("degree", 1, MAX_DEGREE, 2),
                options.flag("interaction_only", false),
                options.flag("include_bias", true));
    }

    @Override
    public List<Feature.Dense> apply(List<Feature.Dense> inputs, RowContext row) {
        List<Expr> numbers = inputs.stream().map(Feature.Dense::number).toList();
        List<Product> latest = List.of(new Product(List.of(), Doubles.ONE));
        List<Product> all = new ArrayList<>(includeBias ? latest : List.of());
        for (int power = 1; power <= degree && !latest.isEmpty(); power++) {
            Feature.requireNarrow(all.size()
                    + latest.stream()
                            .mapToLong(product -> numbers.size() - nextFactor(product))
                            .sum());
            latest = latest.stream()
                    .flatMap(product -> IntStream.range(nextFactor(product), numbers.size())
                            .mapToObj(factor -> product.times(factor, numbers.get(factor))))
                    .toList();
            all.addAll(latest);
        }
        return all.stream().map(product -> product.feature(inputs)).toList();
    }

    private int nextFactor(Product product) {
        return product.factors().isEmpty() ? 0 : product.factors().getLast() + (interactionOnly ? 1 : 0);
    }
}
