package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.io.FileScan;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Reads the records that start in a range of offsets.
final class CsvReader implements FileScan.Reader {
    private final CsvFile file;
    private final long from;
    private final long to;
    private final long batchBytes;
    private final Map<Integer, ColumnParser> parsers = new TreeMap<>();
    private final RecordScanner scanner;
    private final List<ColumnParser> checkers;
    private boolean started;
    private long skippedRows;

    CsvReader(CsvFile file, long from, long to, BitSet needed, MemoryBudget memory) {
        this.file = file;
        this.from = from;
        this.to = to;
        this.batchBytes = memory.batchBytes();
        needed.stream()
                .forEach(index -> parsers.put(
                        index,
                        ColumnParser.of(file, file.columns().get(index), batchBytes / needed.cardinality(), memory)));
        this.checkers = Objects.requireNonNullElse(file.checked(), List.<CsvColumn>of()).stream()
                .filter(CsvColumn::isDeclared)
                .map(column -> ColumnParser.of(file, column, 0, memory))
                .toList();
        this.scanner = new RecordScanner(file.text(), file.header().delimiter());
    }

    @Override
    public @Nullable Batch next() {
        try {
            return read();
        } catch (MalformedRecord e) {
            checkEarlierRecords();
            throw e.in(file.text());
        } catch (ColumnParser.BadField e) {
            checkEarlierRecords();
            throw e.in(file);
        }
    }

    private @Nullable Batch read() {
        if (!started) {
            RecordStarts.seek(scanner, file.header().end(), from, to);
            started = true;
        }
        int rows = 0;
        while (rows < Batch.MAX_ROWS && bytes() < batchBytes && scanner.hasMore(to)) {
            int records = goodRecords(scanner.scan(Batch.MAX_ROWS - rows, to));
            for (ColumnParser parser : parsers.values()) {
                parser.parse(scanner, records);
            }
            rows += records;
        }
        return rows == 0 ? null : Batch.generate(rows, file.columns().size(), this::build);
    }

    /// Returns how many of the records just scanned are left when the bad ones have been skipped, if they may be.
    private int goodRecords(int scanned) {
        if (file.checked() == null) {
            scanner.checkWidth(file.header().width());
            return scanned;
        }
        int records = scanner.dropOtherWidths(file.header().width());
        var bad = new BitSet();
        checkers.forEach(checker -> checker.findBad(scanner, records, bad));
        int good = scanner.drop(bad::get);
        skippedRows += scanned - good;
        return good;
    }

    @Override
    public Map<String, Long> skippedRows() {
        return skippedRows == 0 ? Map.of() : Map.of(file() + " from " + from, skippedRows);
    }

    @Override
    public String file() {
        return file.text().name();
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
                if (file.checked() == null) {
                    scanner.checkWidth(file.header().width());
                }
            }
        } catch (MalformedRecord e) {
            throw e.in(file.text());
        }
    }

    @Override
    public void close() {
        parsers.values().forEach(ColumnParser::close);
        checkers.forEach(ColumnParser::close);
        scanner.close();
    }
}
