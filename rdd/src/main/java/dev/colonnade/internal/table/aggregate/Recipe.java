package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Guard;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.term.QueryException;
import dev.colonnade.internal.table.term.Typed;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// How the result of a call follows from some states.
record Recipe(ColumnType type, boolean nullable, List<State> states, Finish finish) implements Serializable {
    interface Finish extends Serializable {
        /// @param states the values of [Recipe#states]
        /// @param guards takes what must not happen
        Result apply(List<Value> states, List<Guard> guards);
    }

    /// @param present is ignored unless the recipe is nullable
    record Result(Expr value, Expr present) {
        Result(Expr value) {
            this(value, Exprs.TRUE);
        }
    }

    Field field(String name) {
        return new Field(name, type, nullable);
    }

    Value result(Map<State, Value> values, List<Guard> guards) {
        Result result = finish.apply(states.stream().map(values::get).toList(), guards);
        return new Typed(type, result.value(), nullable ? result.present() : Exprs.TRUE).stored();
    }

    /// The same, but null for a group in which `count` is zero.
    Recipe nullWithout(Count count) {
        List<State> more = Stream.concat(states.stream(), Stream.of(count)).toList();
        return new Recipe(
                type,
                true,
                more,
                (values, guards) ->
                        new Result(finish.apply(values, guards).value(), Count.isPositive(values.getLast())));
    }

    /// The same over the distinct values of a column. The states have to be numbers.
    Recipe distinct(Argument argument) {
        return new Recipe(
                type,
                nullable,
                states.stream()
                        .<State>map(state -> new State.Distinct(argument, (State.Numbers) state))
                        .toList(),
                finish);
    }

    static Guard failure(Expr fails, String message) {
        return new Guard(fails, List.of(), _ -> new QueryException(message), List.of());
    }
}
