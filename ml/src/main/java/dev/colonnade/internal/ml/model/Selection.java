package dev.colonnade.internal.ml.model;

import dev.colonnade.Col;
import dev.colonnade.Table;
import dev.colonnade.internal.action.Count;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.engine.Request;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.operator.Numbering;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.planner.NarrowPlans;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.Lowered;
import dev.colonnade.internal.table.Queries;
import dev.colonnade.internal.table.Relation;
import dev.colonnade.internal.table.TableParts;
import dev.colonnade.internal.table.term.QueryException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/// The columns of a table that a pipeline needs, under its names for them.
///
/// @param kept those of the columns to keep that the table has
/// @param numbered see [InputRows]
public record Selection(Engine engine, Relation relation, List<String> kept, long numbered) {
    /// For applying, where a column to keep may be absent.
    public static Selection of(Table table, Pipeline pipeline) {
        List<String> columns = table.columns();
        List<String> kept = pipeline.keep().stream()
                .filter(name -> columns.stream().anyMatch(name::equalsIgnoreCase))
                .toList();
        return of(table, kept, pipeline.inputs().keySet().stream());
    }

    static Selection of(Table table, Spec spec) {
        return of(table, spec.keep(), Stream.concat(spec.inputs().stream(), spec.targets().stream()));
    }

    private static Selection of(Table table, List<String> kept, Stream<String> read) {
        Col[] columns = Stream.concat(kept.stream(), read)
                .distinct()
                .map(name -> Col.col(name).as(name))
                .toArray(Col[]::new);
        TableParts parts = TableParts.of(table.select(columns));
        return new Selection(parts.engine(), parts.relation(), kept, 0);
    }

    /// The same rows, with only some of the columns kept.
    public Selection keeping(List<String> columns) {
        return new Selection(
                engine,
                relation,
                columns.stream().map(this::keptName).distinct().toList(),
                numbered);
    }

    private String keptName(String column) {
        return kept.stream()
                .filter(column::equalsIgnoreCase)
                .min(Comparator.comparing(name -> !name.equals(column)))
                .orElseThrow(() -> new QueryException(ColumnNames.quote(column)
                        + " is not among the columns that the model keeps and the table has: " + kept + "."));
    }

    /// The same rows, each with its position. It takes a pass to count them.
    Selection withPositions() {
        Lowered rows = Queries.settled(engine, relation);
        List<Long> counts = engine.run(Request.of(rows.plan(), new Count()));
        PlanNode numbered = rows.plan()
                .then(new Numbering(NarrowPlans.starts(counts), 1), false)
                .then(new RowStep.Computed("append the position", program -> {
                    List<Value> columns = new ArrayList<>(((Value.Struct) Pairs.key(program.result())).fields());
                    columns.add(Pairs.value(program.result()));
                    return program.giving(Lowered.tuple(columns));
                }));
        List<Field> fields = new ArrayList<>(rows.fields());
        fields.add(new Field("position", ColumnType.Simple.BIGINT, false));
        long total = counts.stream().mapToLong(Long::longValue).sum();
        return new Selection(engine, Relation.of(new Lowered(numbered, fields)), kept, total);
    }
}
