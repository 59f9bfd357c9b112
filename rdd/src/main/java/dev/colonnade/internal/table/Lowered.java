package dev.colonnade.internal.table;

import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.shape.Tuple;
import dev.colonnade.internal.table.term.Typed;
import java.util.List;
import java.util.stream.IntStream;

/// A plan whose elements are [Tuple]s of some fields.
///
/// A field that is not nullable never is. One that is nullable may arrive in a shape that is not, so a step takes each
/// value's presence from its program.
public record Lowered(PlanNode plan, List<Field> fields) {
    /// The same rows after a step that may change their fields to `after`.
    public Lowered then(RowStep.Computed step, List<Field> after) {
        return new Lowered(plan.then(step), after);
    }

    public static Value tuple(List<? extends Value> fields) {
        return new Value.Struct(Tuple.class, List.copyOf(fields), Exprs.TRUE);
    }

    /// The columns of a tuple.
    public static List<Typed> columns(Value tuple, List<Field> fields) {
        List<Value> values = ((Value.Struct) tuple).fields();
        return IntStream.range(0, fields.size())
                .mapToObj(index -> Typed.of(fields.get(index).type(), values.get(index)))
                .toList();
    }
}
