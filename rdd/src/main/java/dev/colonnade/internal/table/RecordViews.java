package dev.colonnade.internal.table;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Guard;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.source.RowSchema;
import dev.colonnade.internal.table.term.Binder;
import dev.colonnade.internal.table.term.QueryException;
import dev.colonnade.internal.table.term.Term;
import dev.colonnade.internal.table.term.Typed;
import dev.colonnade.internal.table.term.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Tables as datasets of records, and back. The columns are shared, not copied.
public final class RecordViews {
    private RecordViews() {}

    /// Whether only [#asRecords] can give the record, since readers of files make no `BigDecimal` for a component.
    public static boolean hasDecimals(Class<? extends Record> recordClass) {
        return Stream.of(recordClass.getRecordComponents())
                .anyMatch(component -> component.getType() == BigDecimal.class);
    }

    /// Each component takes the column of its name, converted if that loses nothing or is checked.
    public static PlanNode asRecords(Engine engine, Relation table, Class<? extends Record> recordClass) {
        RowSchema wanted = RowSchema.withDecimals(recordClass);
        var names = new ColumnNames(table.schema().stream().map(Field::name).toList());
        List<Attribute> columns = wanted.requests().stream()
                .map(request -> table.visibleColumns().get(names.indexOf(request, "The table")))
                .toList();
        Lowered rows = Queries.settled(
                engine,
                Relations.project(
                        table,
                        columns.stream().map(Attribute::fresh).toList(),
                        columns.stream().map(Attribute::slot).toList()));
        List<ColumnType> types = IntStream.range(0, columns.size())
                .mapToObj(index -> typeFor(wanted, index, rows.fields().get(index)))
                .toList();
        RowSchema schema =
                wanted.readAs(types.stream().map(type -> type.shape().type()).toList());
        PlanNode converted = new Columns(
                        rows, IntStream.range(0, columns.size()).boxed().toList())
                .then(
                        "convert for " + recordClass.getSimpleName(),
                        (program, binder) -> convert(program, binder, types, schema.requests()));
        return schema.construct(converted.then(new AsRecords(schema), false));
    }

    private static ColumnType typeFor(RowSchema record, int component, Field column) {
        Class<?> declared = record.fields().get(component).javaClass();
        if (declared == Object.class) {
            return exactType(column, record.requests().get(component));
        }
        Class<?> held = declared.isEnum() ? String.class : declared;
        if (!(column.type() instanceof ColumnType.Decimal)
                && column.type().shape().javaClass() == held) {
            return column.type();
        }
        boolean isNumber = column.type() instanceof ColumnType.Decimal
                || Number.class.isAssignableFrom(column.type().shape().javaClass());
        boolean isWhole = column.type() instanceof ColumnType.Decimal decimal
                ? decimal.scale() == 0
                : isNumber && !Types.isReal(column.type());
        return Stream.of(ColumnType.Simple.values())
                .filter(type -> type.shape().javaClass() == held && Number.class.isAssignableFrom(held))
                .filter(type -> Types.isReal(type) ? isNumber : isWhole)
                .findFirst()
                .orElseThrow(() -> new QueryException("The column " + ColumnNames.quote(column.name()) + " is "
                        + column.type() + ", which cannot be read as "
                        + record.requests().get(component).declaration()
                        + ". Cast it, or declare the component otherwise."));
    }

    /// A `BigDecimal` takes only numbers that are still exact.
    private static ColumnType exactType(Field column, ColumnRequest request) {
        if (!Types.isNumber(column.type()) || Types.isReal(column.type())) {
            throw new QueryException("The column " + ColumnNames.quote(column.name()) + " is " + column.type()
                    + ", which cannot be read as " + request.declaration()
                    + ". Cast it to a DECIMAL, or for CSV give it that type with CsvOptions.withType.");
        }
        return new ColumnType.Decimal(ColumnType.Decimal.MAX_PRECISION, Types.scale(column.type()));
    }

    private static Program convert(
            Program program, Binder binder, List<ColumnType> types, List<ColumnRequest> requests) {
        List<Value> values = new ArrayList<>();
        List<Guard> guards = new ArrayList<>();
        for (ColumnRequest request : requests) {
            Typed value =
                    binder.cast(binder.bind(new Term.Slot(values.size(), request.name())), types.get(values.size()));
            if (!request.nullable() && !value.present().isTrue()) {
                String problem = "Column " + request.name() + ": " + request.nullProblem();
                guards.add(new Guard(
                        Exprs.and(program.keep(), Exprs.not(value.present())),
                        List.of(),
                        _ -> new QueryException(problem),
                        List.of()));
            }
            values.add((request.nullable() ? value : new Typed(value.type(), value.value(), Exprs.TRUE)).stored());
        }
        return program.guardedBy(binder.guards()).thenMap(Lowered.tuple(values), guards);
    }

    /// Gives the columns of tuples the shape of a record.
    private record AsRecords(RowSchema schema) implements Operator, SelfContained {
        @Override
        public Elements open(Computation computation) {
            BitSet read = computation.demand().of(schema.shape());
            RowReader tuples = computation
                    .input(0, computation.demand().reading(_ -> read))
                    .rows();
            BatchReader batches = new BatchReader() {
                @Override
                public @Nullable Batch next() {
                    Rows rows = tuples.next();
                    return rows == null ? null : rows.batch();
                }

                @Override
                public void close() {}
            };
            return schema.rows(batches, () -> "The table", computation.memory());
        }

        @Override
        public Shape shape(List<@Nullable Shape> inputs) {
            return schema.shape();
        }

        @Override
        public double roughRows(double[] inputs) {
            return inputs[0];
        }

        @Override
        public String describe() {
            return "take as " + schema.type().getSimpleName();
        }
    }
}
