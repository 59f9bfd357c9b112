package dev.colonnade.internal.io.parquet;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Scope;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowGroupPredicate;
import java.io.IOException;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/// Reads the row groups in a range of offsets. With no column needed, it decodes nothing.
final class ParquetReader implements BatchReader {
    /// Several batches at once, because each hand-over from Hardwood's threads has a cost.
    private static final int MOST_DECODED_ROWS = 4 * Batch.MAX_ROWS;

    private final Scope resources = new Scope();
    private final Hardwood hardwood;
    private final SequencedMap<Integer, ColumnCursor> cursors = new LinkedHashMap<>();
    private final int width;
    private final long endRow;
    private final long batchBytes;
    private long row;

    ParquetReader(ParquetFile file, long from, long to, BitSet needed, MemoryBudget memory) {
        batchBytes = memory.batchBytes();
        width = file.columns().size();
        row = file.rowsBefore(from);
        endRow = file.rowsBefore(to);
        var range = RowGroupPredicate.byteRange(from, to == file.input().size() ? Long.MAX_VALUE : to);
        long dictionaryBytes = memory.bytesPerTask() / 8 / Math.max(1, needed.cardinality());
        try (var opening = new Scope()) {
            opening.add(resources);
            hardwood = resources.add(new Hardwood(file.input()));
            for (int index : needed.stream().toArray()) {
                ParquetColumn column = file.columns().get(index);
                ColumnReader source = hardwood.call(reader -> reader.buildColumnReader(column.leaf())
                        .filter(range)
                        .batchSize(decodedRows(reader, column))
                        .build());
                Converter converter =
                        resources.add(Converter.of(column.stored(), file.types().get(index), dictionaryBytes, memory));
                cursors.put(index, new ColumnCursor(column, source, converter));
            }
            opening.handOver(this);
        }
    }

    /// Fewer rows where values are long, since decoded values lie on the heap, outside the budget.
    private int decodedRows(ParquetFileReader reader, ParquetColumn column) {
        long rowBytes = 1;
        for (RowGroup group : reader.getFileMetaData().rowGroups()) {
            long bytes = group.columns().get(column.leaf()).metaData().totalUncompressedSize();
            rowBytes = Math.max(rowBytes, bytes / Math.max(1, group.numRows()));
        }
        return Math.clamp(batchBytes / rowBytes, 1, MOST_DECODED_ROWS);
    }

    @Override
    public @Nullable Batch next() {
        return row == endRow ? null : hardwood.call(_ -> read());
    }

    private Batch read() throws IOException {
        int available = (int) Math.min(Batch.MAX_ROWS, endRow - row);
        for (ColumnCursor cursor : cursors.values()) {
            available = cursor.available(available, batchBytes / cursors.size());
        }
        int rows = available;
        Batch batch = Batch.generate(rows, width, index -> {
            ColumnCursor cursor = cursors.get(index);
            return cursor == null ? Column.UNREAD : cursor.take(rows, row);
        });
        row += rows;
        return batch;
    }

    @Override
    public void close() {
        resources.close();
    }
}
