package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Reads the records that start in a range of offsets.
final class CsvReader implements BatchReader {
    private final CsvFile file;
    private final long from;
    private final long to;
    private final long batchBytes;
    private final Map<Integer, ColumnParser> parsers = new TreeMap<>();
    private final RecordScanner scanner;
    private boolean started;

    CsvReader(CsvFile file, long from, long to, BitSet needed, MemoryBudget memory) {
        this.file = file;
        this.from = from;
        this.to = to;
        this.batchBytes = memory.batchBytes();
        needed.stream()
                .forEach(index ->
                        parsers.put(index, ColumnParser.of(file, index, batchBytes / needed.cardinality(), memory)));
        this.scanner = new RecordScanner(file.input(), file.header().delimiter());
    }

    @Override
    public @Nullable Batch next() {
        try {
            return read();
        } catch (MalformedRecord e) {
            checkEarlierRecords();
            throw e.in(file.input());
        } catch (ColumnParser.BadField e) {
            checkEarlierRecords();
            throw e.in(file);
        }
    }

    private @Nullable Batch read() {
        if (!started) {
            RecordStarts.seek(scanner, file, from, to);
            started = true;
        }
        int rows = 0;
        while (rows < Batch.MAX_ROWS && bytes() < batchBytes && scanner.offset() < to) {
            int records = scanner.scan(Batch.MAX_ROWS - rows, to);
            scanner.checkWidth(file.header().width());
            for (ColumnParser parser : parsers.values()) {
                parser.parse(scanner, records);
            }
            rows += records;
        }
        return rows == 0 ? null : Batch.generate(rows, file.columns().size(), this::build);
    }

    private long bytes() {
        long bytes = 0;
        for (ColumnParser parser : parsers.values()) {
            bytes += parser.bytes();
        }
        return bytes;
    }

    private Column build(int index) {
        ColumnParser parser = parsers.get(index);
        return parser == null ? Column.UNREAD : parser.build();
    }

    /// This range's start is only right if the records before it are well formed. So that a fault of theirs is never
    /// reported as some other fault here, they are checked before any report.
    private void checkEarlierRecords() {
        try {
            scanner.seek(file.header().end());
            while (scanner.scan(Integer.MAX_VALUE, from) > 0) {
                scanner.checkWidth(file.header().width());
            }
        } catch (MalformedRecord e) {
            throw e.in(file.input());
        }
    }

    @Override
    public void close() {
        parsers.values().forEach(ColumnParser::close);
        scanner.close();
    }
}
