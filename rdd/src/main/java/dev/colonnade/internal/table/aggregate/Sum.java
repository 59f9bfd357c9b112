package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Guard;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.table.term.Types;
import java.util.List;
import java.util.stream.IntStream;

/// The sum of a column, in numbers that add up field by field.
sealed interface Sum extends State.Numbers permits FloatSum, ExactSum {
    static Sum of(Argument argument) {
        return Types.isReal(argument.type()) ? new FloatSum(argument) : new ExactSum(argument);
    }

    Argument argument();

    /// The type of the [#total].
    ColumnType type();

    Expr total(List<Expr> numbers, List<Guard> guards);

    /// The total as a double, in which it always fits.
    Expr roughTotal(List<Expr> numbers);

    @Override
    default List<Argument> arguments() {
        return List.of(argument());
    }

    @Override
    default List<Expr> merge(List<Expr> left, List<Expr> right) {
        return IntStream.range(0, left.size())
                .mapToObj(index -> Exprs.apply(Op.ADD, left.get(index), right.get(index)))
                .toList();
    }

    default Recipe recipe() {
        return new Recipe(
                type(),
                false,
                List.of(this),
                (states, guards) -> new Recipe.Result(total(State.Numbers.unpack(states.getFirst()), guards)));
    }

    /// The same with room for any total.
    default Recipe wideRecipe() {
        return recipe();
    }

    default Recipe mean() {
        return new Recipe(
                ColumnType.Simple.DOUBLE,
                false,
                List.of(this, Count.of(argument())),
                (states, _) -> new Recipe.Result(Exprs.apply(
                        Op.DIVIDE,
                        roughTotal(State.Numbers.unpack(states.getFirst())),
                        Exprs.convert(Count.value(states.get(1)), Type.DOUBLE))));
    }
}
