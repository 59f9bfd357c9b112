package dev.colonnade.internal.io.parquet;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowGroupPredicate;
import java.io.IOException;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/// Reads runs of neighbouring row groups. With no column needed, it decodes nothing.
final class ParquetReader implements BatchReader {
    /// Several batches at once, because each hand-over from Hardwood's threads has a cost.
    private static final int MOST_DECODED_ROWS = 4 * Batch.MAX_ROWS;

    private final ParquetFile file;
    private final Iterator<ParquetFile.Run> runs;
    private final BitSet needed;
    private final MemoryBudget memory;
    private final Scope ofFile = new Scope();
    private final Scope ofRun = new Scope();
    private final SequencedMap<Integer, ColumnCursor> cursors = new LinkedHashMap<>();
    private @Nullable Hardwood hardwood;
    private long row;
    private long endRow;

    ParquetReader(ParquetFile file, List<ParquetFile.Run> runs, BitSet needed, MemoryBudget memory) {
        this.file = file;
        this.runs = runs.iterator();
        this.needed = needed;
        this.memory = memory;
    }

    @Override
    public @Nullable Batch next() {
        if (row == endRow && !runs.hasNext()) {
            return null;
        }
        if (hardwood == null) {
            hardwood = ofFile.add(new Hardwood(file.input()));
        }
        return hardwood.call(reader -> {
            if (row == endRow) {
                start(runs.next(), reader);
            }
            return read();
        });
    }

    private void start(ParquetFile.Run run, ParquetFileReader reader) throws IOException {
        ofRun.close();
        row = run.firstRow();
        endRow = run.endRow();
        long dictionaryBytes = memory.bytesPerTask() / 8 / Math.max(1, needed.cardinality());
        for (int index : needed.stream().toArray()) {
            ParquetColumn column = file.columns().get(index);
            ColumnReader source = reader.buildColumnReader(column.leaf())
                    .filter(RowGroupPredicate.byteRange(run.from(), run.to()))
                    .batchSize(decodedRows(reader, column))
                    .build();
            ofRun.<Resource>add(() -> close(source));
            Converter converter =
                    ofRun.add(Converter.of(column.stored(), file.types().get(index), dictionaryBytes, memory));
            cursors.put(index, new ColumnCursor(column, source, converter));
        }
    }

    private void close(ColumnReader source) {
        try {
            source.close();
        } catch (IOException e) {
            throw InputException.unreadable(file.input().name(), e);
        }
    }

    /// Fewer rows where values are long, since decoded values lie on the heap, outside the budget.
    private int decodedRows(ParquetFileReader reader, ParquetColumn column) {
        long rowBytes = 1;
        for (RowGroup group : reader.getFileMetaData().rowGroups()) {
            var chunk = group.columns().get(column.leaf()).metaData();
            long bytes = Math.max(chunk.totalUncompressedSize(), chunk.numValues() * Integer.BYTES);
            rowBytes = Math.max(rowBytes, bytes / Math.max(1, group.numRows()));
        }
        return Math.clamp(memory.batchBytes() / rowBytes, 1, MOST_DECODED_ROWS);
    }

    private Batch read() throws IOException {
        int available = (int) Math.min(Batch.MAX_ROWS, endRow - row);
        for (ColumnCursor cursor : cursors.values()) {
            available = cursor.available(available, memory.batchBytes() / cursors.size());
        }
        int rows = available;
        Batch batch = Batch.generate(rows, file.columns().size(), index -> {
            ColumnCursor cursor = cursors.get(index);
            return cursor == null ? Column.UNREAD : cursor.take(rows, row);
        });
        row += rows;
        return batch;
    }

    @Override
    public void close() {
        try (ofFile) {
            ofRun.close();
        }
    }
}
