package dev.colonnade.internal.table.aggregate;

import static dev.colonnade.internal.expr.Exprs.apply;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.table.term.Typed;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/// How one or two columns vary, over the rows in which neither is null.
///
/// The numbers are the count, each column's mean, and the summed products of the distances from those: xx, or xx, xy
/// and yy. They merge by Chan, Golub and LeVeque's update, which subtracts no large sums from each other.
record Spread(List<Argument> arguments) implements State.Numbers {
    private static final Expr ZERO = Exprs.of(0.0);
    private static final Expr ONE = Exprs.of(1.0);

    /// The variance of one column, or the covariance of two.
    ///
    /// @param lost 1 for a sample and 0 for a population
    Recipe variance(int lost) {
        return recipe(numbers -> varianceOf(numbers, lost));
    }

    Recipe deviation(int lost) {
        return recipe(numbers -> {
            Recipe.Result variance = varianceOf(numbers, lost);
            return new Recipe.Result(apply(Op.SQRT, variance.value()), variance.present());
        });
    }

    /// NaN if either column is constant.
    Recipe correlation() {
        return recipe(numbers -> {
            Expr scale = times(apply(Op.SQRT, product(numbers, 0, 0)), apply(Op.SQRT, product(numbers, 1, 1)));
            Expr ratio = apply(Op.DIVIDE, product(numbers, 0, 1), scale);
            return new Recipe.Result(
                    apply(Op.MAX, Exprs.of(-1.0), apply(Op.MIN, ratio, ONE)), apply(Op.LESS, ZERO, numbers.getFirst()));
        });
    }

    private interface Formula extends Serializable {
        Recipe.Result of(List<Expr> numbers);
    }

    private Recipe recipe(Formula formula) {
        return new Recipe(
                ColumnType.Simple.DOUBLE,
                true,
                List.of(this),
                (states, _) -> formula.of(State.Numbers.unpack(states.getFirst())));
    }

    private Recipe.Result varianceOf(List<Expr> numbers, int lost) {
        Expr freedom = apply(Op.SUBTRACT, numbers.getFirst(), Exprs.of((double) lost));
        return new Recipe.Result(
                apply(Op.DIVIDE, product(numbers, 0, arguments.size() - 1), freedom), apply(Op.LESS, ZERO, freedom));
    }

    private Expr product(List<Expr> numbers, int first, int second) {
        return numbers.get(1 + arguments.size() + first + second);
    }

    @Override
    public List<Type> types() {
        return Collections.nCopies(3 * arguments.size(), Type.DOUBLE);
    }

    @Override
    public List<Expr> numbersOf(Argument.Row row) {
        List<Typed> values = arguments.stream().map(row::get).toList();
        Expr present = values.stream().map(Typed::present).reduce(Exprs.TRUE, Exprs::and);
        List<Expr> means = values.stream()
                .map(value -> Exprs.select(present, Forms.toDouble(value), ZERO))
                .toList();
        // Zero, unless a value is not finite.
        List<Expr> distances =
                means.stream().map(mean -> apply(Op.SUBTRACT, mean, mean)).toList();
        return layOut(
                Exprs.convert(present, Type.DOUBLE),
                means::get,
                (first, second) -> times(distances.get(first), distances.get(second)));
    }

    @Override
    public List<Expr> merge(List<Expr> left, List<Expr> right) {
        Expr count = plus(left.getFirst(), right.getFirst());
        Expr share = apply(Op.DIVIDE, right.getFirst(), apply(Op.MAX, count, ONE));
        List<Expr> distances = IntStream.rangeClosed(1, arguments.size())
                .mapToObj(mean -> apply(Op.SUBTRACT, right.get(mean), left.get(mean)))
                .toList();
        List<Expr> shifts =
                distances.stream().map(distance -> times(distance, share)).toList();
        return layOut(
                count,
                column -> plus(left.get(1 + column), shifts.get(column)),
                (first, second) -> plus(
                        plus(product(left, first, second), product(right, first, second)),
                        times(shifts.get(first), times(distances.get(second), left.getFirst()))));
    }

    private List<Expr> layOut(Expr count, IntFunction<Expr> mean, BiFunction<Integer, Integer, Expr> product) {
        return arguments.size() == 1
                ? List.of(count, mean.apply(0), product.apply(0, 0))
                : List.of(
                        count,
                        mean.apply(0),
                        mean.apply(1),
                        product.apply(0, 0),
                        product.apply(0, 1),
                        product.apply(1, 1));
    }

    private static Expr plus(Expr left, Expr right) {
        return apply(Op.ADD, left, right);
    }

    private static Expr times(Expr left, Expr right) {
        return apply(Op.MULTIPLY, left, right);
    }
}
