package dev.colonnade.internal.ml.statistic;

import dev.colonnade.Table;
import dev.colonnade.internal.action.Action;
import dev.colonnade.internal.engine.Request;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.io.TypedFiles;
import dev.colonnade.internal.kernels.dense.CoMoments;
import dev.colonnade.internal.ml.feature.Doubles;
import dev.colonnade.internal.ml.feature.InputRows;
import dev.colonnade.internal.ml.feature.Kind;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.Lowered;
import dev.colonnade.internal.table.Queries;
import dev.colonnade.internal.table.TableParts;
import dev.colonnade.internal.table.term.QueryException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/// Takes the [CoMoments] of the rows that have a value in every column.
public record CompleteRows(FeatureCoMoments statistic) implements Action<CoMoments> {
    /// @throws QueryException if there are no columns or too many, or one is not a number or a boolean
    public static CoMoments of(Table table) {
        TableParts parts = TableParts.of(table);
        return Queries.run(parts.engine(), parts.relation(), rows -> {
            var statistic = new FeatureCoMoments(rows.fields().size());
            return parts.engine().run(Request.of(plan(rows), new CompleteRows(statistic))).stream()
                    .reduce(CoMoments.none(statistic.columns()), CoMoments::merge);
        });
    }

    private static PlanNode plan(Lowered rows) {
        List<Field> fields = TypedFiles.withDistinctNames(rows.fields());
        fields.forEach(CompleteRows::requireNumber);
        List<String> names = fields.stream().map(Field::name).toList();
        Map<String, Kind> kinds = names.stream().collect(Collectors.toMap(name -> name, _ -> Kind.NUMBER));
        return new InputRows(new Lowered(rows.plan(), fields), kinds, 0)
                .compute(
                        "read the columns as doubles",
                        names.size(),
                        (row, _) -> names.stream()
                                .<Value>map(name -> Value.of(row.column(name).number()))
                                .toList())
                .then(new RowStep.Computed(
                        "keep the complete rows",
                        program -> program.thenFilter(program.result().leaves().stream()
                                .map(leaf -> Exprs.not(Doubles.isNan(leaf.expr())))
                                .reduce(Exprs.TRUE, Exprs::and))));
    }

    private static void requireNumber(Field field) {
        if (Kind.of(field.type()) == Kind.TEXT) {
            throw new QueryException("The column " + ColumnNames.quote(field.name()) + " is " + field.type()
                    + ", but a covariance needs numbers. Select the others.");
        }
    }

    @Override
    public CoMoments run(StepReader elements, Task task) {
        try (Statistic.Collector<CoMoments> collector = statistic.start(task)) {
            elements.rows().forEach(rows -> collector.add(rows.batch()));
            return collector.finish();
        }
    }
}
