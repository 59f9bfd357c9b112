package dev.colonnade.internal.ml.output;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.table.term.QueryException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/// NumPy's format, version 1.0: one matrix, row after row, with the kept columns first.
///
/// @param valueBytes 4 for float32, or 8 for float64
public record NpyFormat(int valueBytes) implements FeatureFormat {
    private static final String MAGIC_AND_VERSION = "\u0093NUMPY\1\0";

    /// With its dictionary padded to this length, the values start at byte 128, aligned as NumPy asks.
    private static final char DICTIONARY_BYTES = 118;

    @Override
    public boolean isDense() {
        return false;
    }

    @Override
    public void write(Engine engine, FeatureRows features, String location, boolean replace) {
        MatrixRows rows = MatrixRows.of(features, ".npy");
        int width = features.kept() + features.width();
        if (width > Transposer.MAX_WIDTH) {
            throw new QueryException(String.format(
                    Locale.ROOT,
                    "Each row of %s would have %,d numbers, and the limit is %,d. Write .libsvm, which is sparse.",
                    location,
                    width,
                    Transposer.MAX_WIDTH));
        }
        List<Block> blocks = rows.blocks();
        int bytes = valueBytes;
        rows.write(
                engine, location, replace, () -> new Transposer(blocks, width, bytes), count -> header(count, width));
    }

    private byte[] header(long rows, int width) {
        String dictionary =
                "{'descr': '<f%s', 'fortran_order': False, 'shape': (%s, %s), }".formatted(valueBytes, rows, width);
        String padding = " ".repeat(DICTIONARY_BYTES - dictionary.length() - 1);
        return (MAGIC_AND_VERSION + DICTIONARY_BYTES + '\0' + dictionary + padding + '\n')
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    /// Turns columns into rows, as many at a time as stay in the cache. Sparse blocks are expanded only there.
    private static final class Transposer implements MatrixRows.Printer {
        static final int MAX_WIDTH = 1 << 21;
        private static final int CACHED_VALUES = 1 << 15;

        private final List<Block> blocks;
        private final int width;
        private final int valueBytes;
        private final double[] values;
        private final ByteBuffer bytes;

        Transposer(List<Block> blocks, int width, int valueBytes) {
            this.blocks = blocks;
            this.width = width;
            this.valueBytes = valueBytes;
            values = new double[Math.max(1, CACHED_VALUES / width) * width];
            bytes = ByteBuffer.allocate(values.length * valueBytes).order(ByteOrder.LITTLE_ENDIAN);
        }

        @Override
        public void print(Batch batch, OutputStream file) throws IOException {
            long[] columns = MatrixRows.addresses(batch);
            int most = values.length / width;
            for (int from = 0; from < batch.rows(); from += most) {
                int rows = Math.min(most, batch.rows() - from);
                transpose(columns, from, rows);
                encode(rows * width);
                file.write(bytes.array(), 0, rows * width * valueBytes);
            }
        }

        private void transpose(long[] columns, int from, int rows) {
            Arrays.fill(values, 0);
            int column = 0;
            int position = 0;
            for (Block block : blocks) {
                if (!block.isSparse()) {
                    copy(columns[column++] + 8L * from, rows, position);
                }
                for (int entry = 0; entry < block.entries(); entry++, column += 2) {
                    scatter(columns[column] + 4L * from, columns[column + 1] + 8L * from, rows, position);
                }
                position += block.width();
            }
        }

        private void copy(long source, int rows, int position) {
            for (int row = 0; row < rows; row++) {
                values[row * width + position] = OffHeap.getDouble(source + 8L * row);
            }
        }

        private void scatter(long indices, long source, int rows, int position) {
            for (int row = 0; row < rows; row++) {
                int index = OffHeap.getInt(indices + 4L * row);
                if (index >= 0) {
                    values[row * width + position + index] += OffHeap.getDouble(source + 8L * row);
                }
            }
        }

        private void encode(int count) {
            if (valueBytes == Double.BYTES) {
                bytes.asDoubleBuffer().put(values, 0, count);
                return;
            }
            for (int index = 0; index < count; index++) {
                bytes.putFloat(index * Float.BYTES, (float) values[index]);
            }
        }
    }
}
