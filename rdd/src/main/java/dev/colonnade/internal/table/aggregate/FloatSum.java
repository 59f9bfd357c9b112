package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Guard;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.table.term.Typed;
import java.util.List;

/// The sum of floats or doubles, as a double.
record FloatSum(Argument argument) implements Sum {
    @Override
    public List<Type> types() {
        return List.of(Type.DOUBLE);
    }

    @Override
    public List<Expr> numbersOf(Argument.Row row) {
        Typed value = row.get(argument);
        return List.of(Exprs.select(value.present(), Forms.toDouble(value), Exprs.of(0.0)));
    }

    @Override
    public ColumnType type() {
        return ColumnType.Simple.DOUBLE;
    }

    @Override
    public Expr total(List<Expr> numbers, List<Guard> guards) {
        return roughTotal(numbers);
    }

    /// SQL's sums start from 0.0, and so are never -0.0.
    @Override
    public Expr roughTotal(List<Expr> numbers) {
        return Exprs.apply(Op.ADD, numbers.getFirst(), Exprs.of(0.0));
    }
}
