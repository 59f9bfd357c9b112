package dev.colonnade.internal.ml.output;

import dev.colonnade.internal.action.Action;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.engine.Request;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.io.output.Output;
import dev.colonnade.internal.io.output.Part;
import dev.colonnade.internal.io.output.Parts;
import dev.colonnade.internal.io.output.Written;
import dev.colonnade.internal.ml.feature.Doubles;
import dev.colonnade.internal.ml.feature.Kind;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.table.Lowered;
import dev.colonnade.internal.table.term.Binder;
import dev.colonnade.internal.table.term.QueryException;
import dev.colonnade.internal.table.term.Term;
import dev.colonnade.internal.table.term.Typed;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Features as a matrix file takes them: each kept column is a `DOUBLE` too, and a block of its own.
///
/// @param blocks those of the kept columns come first
record MatrixRows(PlanNode plan, List<Block> blocks) {
    private static final Block NUMBER = new Block(1, 0, false);

    /// A null becomes NaN, as it is among the features.
    ///
    /// @param format for messages
    /// @throws QueryException if a column is not a number or a boolean
    static MatrixRows of(FeatureRows features, String format) {
        List<Field> fields = features.rows().fields();
        int kept = features.kept();
        fields.subList(0, kept).forEach(field -> requireNumber(field, format));
        requireEncoded(features, format);
        PlanNode plan = features.rows().plan().then(new RowStep.Computed("make the kept columns doubles", program -> {
            List<Typed> columns = Lowered.columns(program.result(), fields);
            return program.giving(Lowered.tuple(IntStream.range(0, columns.size())
                    .mapToObj(index -> index < kept
                            ? asDouble(columns.get(index))
                            : columns.get(index).stored())
                    .toList()));
        }));
        return new MatrixRows(
                plan,
                Stream.concat(Collections.nCopies(kept, NUMBER).stream(), features.blocks().stream())
                        .toList());
    }

    private static void requireNumber(Field kept, String format) {
        if (Kind.of(kept.type()) == Kind.TEXT) {
            throw new QueryException(
                    "The kept column %s is %s, and %s holds only numbers. Make it a number, or leave it"
                                    .formatted(ColumnNames.quote(kept.name()), kept.type(), format)
                            + " out with keeping() or --no-keep.");
        }
    }

    private static void requireEncoded(FeatureRows features, String format) {
        int feature = 0;
        for (Block block : features.blocks()) {
            if (block.isText()) {
                throw new QueryException("The feature %s is text, and %s holds only numbers. Encode it in the spec."
                        .formatted(
                                ColumnNames.quote(
                                        features.pipeline().featureNames().get(feature)),
                                format));
            }
            feature += block.width();
        }
    }

    private static Value asDouble(Typed column) {
        Typed real = new Binder(_ -> column, Exprs.TRUE)
                .bind(new Term.Cast(new Term.Slot(0, "kept"), ColumnType.Simple.DOUBLE, true));
        return Value.of(Exprs.select(real.present(), real.value(), Doubles.NAN));
    }

    /// The address of each column's values.
    static long[] addresses(Batch batch) {
        return batch.columns().stream()
                .mapToLong(column -> ((FixedColumn) column).values())
                .toArray();
    }

    /// Prints batches of such rows. Each task gets a new one.
    interface Printer {
        void print(Batch batch, OutputStream file) throws IOException;
    }

    interface Printers extends Supplier<Printer>, Serializable {}

    /// Writes one file, with the partitions in parallel.
    ///
    /// @param header what comes before so many rows
    void write(Engine engine, String location, boolean replace, Printers printers, LongFunction<byte[]> header) {
        try (Output output = Output.file(engine.locate(location), replace)) {
            List<Printed> printed = engine.run(Request.of(plan, new Print(output.parts(), printers)));
            try (Part first = output.parts().create(0, "")) {
                first.stream()
                        .write(header.apply(
                                printed.stream().mapToLong(Printed::rows).sum()));
                output.commit(
                        Stream.concat(
                                        Stream.of(first.commit()),
                                        printed.stream().map(Printed::part))
                                .toList(),
                        "");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private record Printed(Written part, long rows) implements Serializable {}

    /// Leaves the first part for the header.
    private record Print(Parts parts, Printers printers) implements Action<Printed> {
        @Override
        public Printed run(StepReader elements, Task task) {
            Printer printer = printers.get();
            RowReader reader = elements.rows();
            long count = 0;
            try (Part part = parts.create(task.attempt().partition() + 1, "")) {
                for (Rows next = reader.next(); next != null; next = reader.next()) {
                    try (Rows rows = next) {
                        printer.print(rows.batch(), part.stream());
                        count += rows.count();
                    }
                }
                return new Printed(part.commit(), count);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
