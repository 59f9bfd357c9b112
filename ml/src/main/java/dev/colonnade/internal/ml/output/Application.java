package dev.colonnade.internal.ml.output;

import dev.colonnade.Table;
import dev.colonnade.internal.action.Count;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.engine.Request;
import dev.colonnade.internal.ml.model.Pipeline;
import dev.colonnade.internal.ml.model.Selection;
import dev.colonnade.internal.table.Lowered;
import dev.colonnade.internal.table.Queries;
import dev.colonnade.internal.table.Relation;
import dev.colonnade.internal.table.TableParts;
import dev.colonnade.ml.FeatureReport;
import java.util.function.BiConsumer;

/// A pipeline on a table.
public record Application(Pipeline pipeline, Selection selection) {
    public Table table() {
        Lowered selected = Queries.settled(selection.engine(), selection.relation());
        Lowered features =
                FeatureRows.of(pipeline, selection, selected, true, null).dense();
        return new TableParts(selection.engine(), Relation.of(features)).toTable();
    }

    public FeatureReport report() {
        return run(
                false,
                (engine, features) -> engine.run(Request.of(features.rows().plan(), new Count())));
    }

    public FeatureReport write(String location, FeatureFormat format, boolean replace) {
        return run(format.isDense(), (engine, features) -> format.write(engine, features, location, replace));
    }

    /// Runs a job that computes each row once. It may be run again, as for [Queries#run].
    ///
    /// @param widens whether the job makes the rows [FeatureRows#dense]
    public FeatureReport run(boolean widens, BiConsumer<Engine, FeatureRows> job) {
        return Queries.run(selection.engine(), selection.relation(), selected -> {
            var notes = new NoteCounts();
            job.accept(selection.engine(), FeatureRows.of(pipeline, selection, selected, widens, notes));
            return notes.report();
        });
    }
}
