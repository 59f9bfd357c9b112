package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.schema.ColumnType;
import java.util.List;

/// The rows in which no argument is null.
record Count(List<Argument> arguments) implements State.Numbers {
    static final Count ROWS = new Count(List.of());

    static Count of(Argument argument) {
        return argument.field().nullable() ? new Count(List.of(argument)) : ROWS;
    }

    static Expr value(Value state) {
        return State.Numbers.unpack(state).getFirst();
    }

    static Expr isPositive(Value state) {
        return Exprs.apply(Op.LESS, Exprs.of(0L), value(state));
    }

    Recipe recipe() {
        return new Recipe(
                ColumnType.Simple.BIGINT,
                false,
                List.of(this),
                (states, _) -> new Recipe.Result(value(states.getFirst())));
    }

    @Override
    public List<Type> types() {
        return List.of(Type.LONG);
    }

    @Override
    public List<Expr> numbersOf(Argument.Row row) {
        Expr present =
                arguments.stream().map(argument -> row.get(argument).present()).reduce(Exprs.TRUE, Exprs::and);
        return List.of(Exprs.convert(present, Type.LONG));
    }

    @Override
    public List<Expr> merge(List<Expr> left, List<Expr> right) {
        return List.of(Exprs.apply(Op.ADD, left.getFirst(), right.getFirst()));
    }
}
