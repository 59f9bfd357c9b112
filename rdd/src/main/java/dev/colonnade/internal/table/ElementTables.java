package dev.colonnade.internal.table;

import dev.colonnade.internal.action.Collected;
import dev.colonnade.internal.action.Take;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.engine.Request;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.shape.Encoder;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import dev.colonnade.internal.table.term.QueryException;
import dev.colonnade.internal.table.term.Typed;
import java.lang.reflect.RecordComponent;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/// Datasets as tables. A record's components become columns, those of a record inside it are named by their path, and
/// any other element is one column, `value`.
public final class ElementTables {
    private ElementTables() {}

    /// Types are erased, so unless the plan shows the elements' shape, a job looks at the first of them.
    public static Relation of(Engine engine, PlanNode elements) {
        Shape likely = engine.likelyShape(elements).orElseGet(() -> firstShape(engine, elements));
        Shape shape = loosened(likely, likely.javaClass());
        List<Field> fields = new ArrayList<>();
        flatten(Value.read(shape), "", Exprs.TRUE, (name, value) -> fields.add(value.field(name)));
        var toTuple = new RowStep.Computed("take as a table's rows", program -> {
            List<Value> values = new ArrayList<>();
            flatten(program.result(), "", Exprs.TRUE, (_, value) -> values.add(value.stored()));
            return program.giving(Lowered.tuple(values));
        });
        return Relation.of(new Lowered(elements.then(new Conform(shape), false).then(toTuple), fields));
    }

    private static Shape firstShape(Engine engine, PlanNode elements) {
        return Collected.concatenate(engine.run(
                        Request.of(elements, new Take(Batch.MAX_ROWS / 16)).asPreview()))
                .stream()
                .map(Shapes::ofObject)
                .reduce(Shapes::union)
                .orElseThrow(() -> new QueryException("The dataset is empty, so its elements' type cannot be told."));
    }

    /// Later elements may be null wherever their type allows it. So may the row itself, which gives a row of nulls.
    private static Shape loosened(Shape shape, Class<?> declared) {
        if (!(shape instanceof Shape.Struct struct)) {
            return shape.withNullable(!declared.isPrimitive());
        }
        if (!struct.javaClass().isRecord() && struct.javaClass() != Optional.class) {
            // A date or time that a lambda computed, in a form that holds more than a table's does.
            DataType type = struct.javaClass() == LocalDate.class ? DataType.DATE : DataType.TIMESTAMP_NANOS;
            return new Shape.Scalar(type, struct.javaClass(), true);
        }
        List<Shape> fields = new ArrayList<>();
        for (Shape field : struct.fields()) {
            fields.add(loosened(
                    field,
                    struct.javaClass().isRecord()
                            ? struct.javaClass()
                                    .getRecordComponents()[fields.size()]
                                    .getType()
                            : Object.class));
        }
        return new Shape.Struct(struct.javaClass(), fields, struct.nullable());
    }

    private static void flatten(Value value, String path, Expr isInside, BiConsumer<String, Typed> column) {
        Expr present = Exprs.and(isInside, value.present());
        switch (value) {
            case Value.Struct optional
            when optional.javaClass() == Optional.class ->
                flatten(optional.fields().getFirst(), path, present, column);
            case Value.Struct record
            when record.javaClass().isRecord() -> {
                RecordComponent[] components = record.javaClass().getRecordComponents();
                for (int index = 0; index < components.length; index++) {
                    flatten(
                            record.fields().get(index),
                            (path.isEmpty() ? "" : path + ".") + components[index].getName(),
                            present,
                            column);
                }
            }
            default -> column.accept(path.isEmpty() ? "value" : path, typed(value, present));
        }
    }

    private static Typed typed(Value value, Expr present) {
        if (value instanceof Value.Scalar scalar && scalar.javaClass().isEnum()) {
            Expr name = Exprs.of("");
            Object[] constants = scalar.javaClass().getEnumConstants();
            for (int ordinal = 0; ordinal < constants.length; ordinal++) {
                name = Exprs.select(
                        Exprs.apply(Op.EQUAL, scalar.expr(), Exprs.of(ordinal)),
                        Exprs.of(((Enum<?>) constants[ordinal]).name()),
                        name);
            }
            return new Typed(ColumnType.Simple.VARCHAR, name, present);
        }
        for (ColumnType type : ColumnType.Simple.values()) {
            if (value instanceof Value.Scalar scalar
                    && type.shape().equals(scalar.shape().withNullable(false))) {
                return new Typed(type, scalar.expr(), present);
            }
        }
        return new Typed(
                new ColumnType.Unsupported("Java " + value.javaClass().getSimpleName()),
                Exprs.zero(Type.OBJECT),
                Exprs.FALSE);
    }

    /// Puts every batch into one shape, which is free if it differs only in what may be null.
    private record Conform(Shape target) implements Operator, SelfContained {
        @Override
        public Elements open(Computation computation) {
            Demand demand = computation.demand();
            RowReader input = computation
                    .input(
                            0,
                            demand.reading(shape -> Shapes.haveSameColumns(shape, target)
                                    ? demand.of(target)
                                    : Demand.COLUMNS.of(shape)))
                    .rows();
            return (RowReader) () -> {
                try (Rows rows = input.next()) {
                    return rows == null ? null : conform(rows, computation.memory());
                }
            };
        }

        private Rows conform(Rows rows, MemoryBudget memory) {
            try {
                return Shapes.haveSameColumns(rows.shape(), target)
                        ? new Rows(target, rows.batch().share())
                        : Encoder.convert(rows, target, memory);
            } catch (IllegalArgumentException _) {
                throw new QueryException(
                        "The dataset's elements do not all fit the table's columns, which were taken from the first ones: a later one is null, "
                                + "of another class, or has a finer time. Map them to one record of boxes, strings and times in microseconds.");
            }
        }

        @Override
        public Shape shape(List<@Nullable Shape> inputs) {
            return target;
        }

        @Override
        public double roughRows(double[] inputs) {
            return inputs[0];
        }

        @Override
        public String describe() {
            return "check the elements' type";
        }
    }
}
