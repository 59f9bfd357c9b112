package dev.colonnade.internal.table;

import dev.colonnade.JobReport;
import dev.colonnade.internal.action.Action;
import dev.colonnade.internal.action.Count;
import dev.colonnade.internal.block.Storage;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.engine.Request;
import dev.colonnade.internal.io.Location;
import dev.colonnade.internal.io.TypedFiles;
import dev.colonnade.internal.io.output.Output;
import dev.colonnade.internal.io.output.Part;
import dev.colonnade.internal.io.output.Parts;
import dev.colonnade.internal.io.output.TableFormat;
import dev.colonnade.internal.io.output.Written;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.planner.NarrowPlans;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.source.ListSource;
import dev.colonnade.internal.table.term.QueryException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/// Writes tables to files, which appear all at once.
public final class TableWrites {
    private TableWrites() {}

    /// A location whose name has an extension is one file, and any other a folder with a file for each partition.
    ///
    /// @param continued the format for what follows the first partition in one file, or null if parts cannot be
    ///     joined
    public static void save(
            Engine engine,
            Relation table,
            String location,
            boolean replace,
            TableFormat format,
            @Nullable TableFormat continued) {
        Location target = engine.locate(location);
        boolean isFile = location.matches("(?s).*[^/\\\\]\\.[A-Za-z][A-Za-z0-9]*");
        Queries.run(engine, table, rows -> {
            try (Output output = isFile ? Output.file(target, replace) : Output.folder(target, replace)) {
                PlanNode plan = isFile && continued == null ? NarrowPlans.coalesce(rows.plan(), 1) : rows.plan();
                var write = new WritePart(
                        output.parts(),
                        TypedFiles.withDistinctNames(rows.fields()),
                        format,
                        isFile && continued != null ? continued : format);
                // Even no rows make a file, with a header or a schema.
                List<Written> parts = engine.run(
                        Request.of(plan.partitions() == 0 ? PlanNode.of(new ListSource(List.of(), 1)) : plan, write));
                output.commit(parts, "");
                return location;
            }
        });
    }

    /// Computes all the rows before it writes any, so that a query that fails writes nothing. They may spill meanwhile.
    public static void stream(Engine engine, Relation table, OutputStream target, TableFormat format) {
        Queries.run(engine, table, rows -> {
            PlanNode kept = rows.plan().then(new RowStep.Computed("keep the result", program -> program));
            engine.persist(kept, Storage.MEMORY_AND_DISK);
            try {
                engine.run(Request.of(kept, new Count()));
                JobReport computed = engine.lastJob();
                PlanNode all = kept.partitions() == 0
                        ? PlanNode.of(new ListSource(List.of(), 1))
                        : NarrowPlans.coalesce(kept, 1);
                engine.run(
                        Request.of(all, new WriteStream(target, TypedFiles.withDistinctNames(rows.fields()), format)));
                engine.reportAlso(computed);
                return target;
            } finally {
                engine.unpersist(kept);
            }
        });
    }

    private static void write(
            StepReader elements, OutputStream target, List<Field> fields, TableFormat format, Task task) {
        try (TableFormat.Writer writer = format.open(target, fields, task.memory())) {
            elements.rows().forEach(rows -> writer.write(rows.batch()));
            writer.finish();
        }
    }

    private record WritePart(Parts parts, List<Field> fields, TableFormat first, TableFormat others)
            implements Action<Written> {
        @Override
        public Written run(StepReader elements, Task task) {
            int partition = task.attempt().partition();
            try (Part part = parts.create(partition, first.extension())) {
                write(elements, part.stream(), fields, partition == 0 ? first : others, task);
                return part.commit();
            }
        }
    }

    /// What has been written to a stream cannot be taken back, so a second attempt is refused.
    private record WriteStream(OutputStream target, List<Field> fields, TableFormat format, AtomicBoolean hasStarted)
            implements Action<Boolean> {
        WriteStream(OutputStream target, List<Field> fields, TableFormat format) {
            this(target, fields, format, new AtomicBoolean());
        }

        @Override
        public Boolean run(StepReader elements, Task task) {
            if (hasStarted.getAndSet(true)) {
                throw new QueryException("Writing to the stream failed part of the way, and cannot start again.");
            }
            write(elements, target, fields, format, task);
            return true;
        }
    }
}
