package dev.colonnade.internal.ml.output;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.memory.Bitmaps;
import dev.colonnade.internal.ml.feature.RowContext;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.SharedTotal;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Tuple;
import dev.colonnade.ml.FeatureReport;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// Counts the rows of one job, and those with each [RowContext.Note]. An attempt counts only if it succeeds.
final class NoteCounts {
    private final List<RowContext.Note> notes = new ArrayList<>();
    /// By the note's position. The rows come after the last.
    private final SharedTotal<HashMap<Integer, Long>> totals = new SharedTotal<>(
            HashMap::new, (all, part) -> part.forEach((key, count) -> all.merge(key, count, Long::sum)));

    /// An operator for rows that end with a boolean for each note, which it takes off.
    Operator counting(List<RowContext.Note> found) {
        notes.addAll(found);
        return new Counting(found.size(), totals);
    }

    FeatureReport report() {
        return new FeatureReport(
                total(notes.size()), byColumn(RowContext.Event.IMPUTED), byColumn(RowContext.Event.UNSEEN));
    }

    private Map<String, Long> byColumn(RowContext.Event event) {
        Map<String, Long> counts = new LinkedHashMap<>();
        IntStream.range(0, notes.size())
                .filter(index -> notes.get(index).event() == event)
                .forEach(index -> counts.put(notes.get(index).column(), total(index)));
        return counts;
    }

    private long total(int position) {
        return totals.read(all -> all.getOrDefault(position, 0L));
    }

    private record Counting(int notes, SharedTotal<HashMap<Integer, Long>> totals) implements Operator {
        @Override
        public Elements open(Computation computation) {
            Demand demand = computation.demand();
            RowReader input = computation
                    .input(0, demand.reading(shape -> read(shape, demand)))
                    .rows();
            return (RowReader) () -> {
                try (Rows rows = input.next()) {
                    return rows == null ? null : count(rows);
                }
            };
        }

        private BitSet read(Shape shape, Demand demand) {
            int width = shape.columnTypes().size();
            var read = new BitSet();
            read.or(demand.of(withoutNotes(shape)));
            read.set(width - notes, width);
            return read;
        }

        private Shape withoutNotes(Shape shape) {
            List<Shape> fields = ((Shape.Struct) shape).fields();
            return Tuple.shape(fields.subList(0, fields.size() - notes));
        }

        private Rows count(Rows rows) {
            List<Column> columns = rows.batch().columns();
            int first = columns.size() - notes;
            totals.update(part -> {
                for (int note = 0; note < notes; note++) {
                    long flags = ((FixedColumn) columns.get(first + note)).values();
                    part.merge(note, (long) Bitmaps.count(flags, rows.count()), Long::sum);
                }
                part.merge(notes, (long) rows.count(), Long::sum);
            });
            return new Rows(withoutNotes(rows.shape()), new Batch(rows.count(), columns.subList(0, first)).share());
        }

        @Override
        public double roughRows(double[] inputs) {
            return inputs[0];
        }

        @Override
        public String describe() {
            return "count the imputed and unseen values";
        }
    }
}
