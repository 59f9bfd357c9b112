package dev.colonnade.internal.ml.output;

import static java.util.stream.Collectors.joining;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.ml.model.Pipeline;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.term.QueryException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/// LIBSVM's text format: a label, then `index:value` for each feature that is not zero, with indices that rise from 1.
/// The label is the kept column, or 0 if there is none.
public record LibsvmFormat() implements FeatureFormat {
    @Override
    public boolean isDense() {
        return false;
    }

    @Override
    public void write(Engine engine, FeatureRows features, String location, boolean replace) {
        List<String> kept = features.rows().fields().stream()
                .limit(features.kept())
                .map(Field::name)
                .toList();
        if (kept.size() > 1) {
            throw new QueryException("LIBSVM has room for one kept column, its label, but there are "
                    + kept.stream().map(ColumnNames::quote).collect(joining(", "))
                    + ". Choose one with keeping() or --keep.");
        }
        MatrixRows rows = MatrixRows.of(features, "LIBSVM");
        List<Block> blocks = features.blocks();
        Pipeline pipeline = features.pipeline();
        rows.write(engine, location, replace, () -> new Lines(kept, blocks, pipeline), _ -> new byte[0]);
    }

    private static final class Lines implements MatrixRows.Printer {
        private static final int BUFFER_CHARS = 64 << 10;

        private final List<String> kept;
        private final Block[] blocks;
        private final Pipeline pipeline;
        private final StringBuilder text = new StringBuilder();

        /// For one block of one row: each entry's index in the high half, and its column in the low.
        private final long[] entries;

        Lines(List<String> kept, List<Block> blocks, Pipeline pipeline) {
            this.kept = kept;
            this.blocks = blocks.toArray(Block[]::new);
            this.pipeline = pipeline;
            entries = new long[blocks.stream().mapToInt(Block::entries).max().orElse(0)];
        }

        @Override
        public void print(Batch batch, OutputStream file) throws IOException {
            long[] columns = MatrixRows.addresses(batch);
            for (int row = 0; row < batch.rows(); row++) {
                appendRow(columns, row);
                if (text.length() >= BUFFER_CHARS || row == batch.rows() - 1) {
                    file.write(text.toString().getBytes(StandardCharsets.ISO_8859_1));
                    text.setLength(0);
                }
            }
        }

        private void appendRow(long[] columns, int row) {
            double label = kept.isEmpty() ? 0 : value(columns[0], row);
            if (!Double.isFinite(label)) {
                throw unwritable("label " + ColumnNames.quote(kept.getFirst()), label, "Filter those rows out.");
            }
            appendNumber(label);
            int column = kept.size();
            int feature = 0;
            for (Block block : blocks) {
                if (block.isSparse()) {
                    appendEntries(columns, row, sortEntries(columns, column, block.entries(), row), feature);
                } else {
                    appendFeature(feature, value(columns[column], row));
                }
                column += block.columns();
                feature += block.width();
            }
            text.append('\n');
        }

        /// Returns how many of the block's entries the row has.
        private int sortEntries(long[] columns, int first, int most, int row) {
            int count = 0;
            for (int column = first; column < first + 2 * most; column += 2) {
                long index = OffHeap.getInt(columns[column] + 4L * row);
                if (index >= 0) {
                    entries[count++] = index << Integer.SIZE | (column + 1);
                }
            }
            if (count > 1) {
                Arrays.sort(entries, 0, count);
            }
            return count;
        }

        /// Entries with the same index add up.
        private void appendEntries(long[] columns, int row, int count, int firstFeature) {
            double sum = 0;
            for (int entry = 0; entry < count; entry++) {
                int index = (int) (entries[entry] >> Integer.SIZE);
                sum += value(columns[(int) entries[entry]], row);
                if (entry + 1 == count || entries[entry + 1] >> Integer.SIZE != index) {
                    appendFeature(firstFeature + index, sum);
                    sum = 0;
                }
            }
        }

        private void appendFeature(int feature, double value) {
            if (!Double.isFinite(value)) {
                String name = ColumnNames.quote(pipeline.featureNames().get(feature));
                throw unwritable("feature " + name, value, Double.isNaN(value) ? "Impute it." : "Clip it.");
            }
            if (value != 0) {
                text.append(' ').append(feature + 1).append(':');
                appendNumber(value);
            }
        }

        /// The fewest digits that give the same double.
        private void appendNumber(double value) {
            if (value == (int) value) {
                text.append((int) value);
            } else {
                text.append(value);
            }
        }

        private static double value(long column, int row) {
            return OffHeap.getDouble(column + 8L * row);
        }

        private static QueryException unwritable(String what, double value, String remedy) {
            return new QueryException("The %s has %s value, which LIBSVM cannot hold. %s"
                    .formatted(what, Double.isNaN(value) ? "a missing" : "an infinite", remedy));
        }
    }
}
