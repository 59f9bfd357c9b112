package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.BadValueException;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.io.TextWindow;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import java.util.stream.IntStream;

/// Builds a column from one field of each record. It takes no memory before its first record.
abstract sealed class ColumnParser implements Resource permits FixedParser, StringParser {
    final CsvColumn column;
    final Field field = new Field();

    ColumnParser(CsvColumn column) {
        this.column = column;
    }

    /// @param bytes the column's share of a batch
    static ColumnParser of(CsvFile file, int index, long bytes, MemoryBudget memory) {
        CsvColumn column = file.columns().get(index);
        long rowsInFile = file.input().size() / file.header().width();
        int expectedRows = (int) Math.min(Batch.MAX_ROWS, Math.min(rowsInFile, bytes / Long.BYTES));
        return column.request().type() == DataType.STRING
                ? new StringParser(column, file.header().padded(), expectedRows, memory)
                : new FixedParser(column, file.header().padded(), expectedRows, memory);
    }

    /// Appends a row for each of the records just scanned.
    ///
    /// @throws BadField if the column cannot take a value
    abstract void parse(RecordScanner scanner, int records);

    /// About how many bytes the rows so far take.
    abstract long bytes();

    abstract Column build();

    final BadField badValue(RecordScanner scanner, int record, BadValueException cause) {
        String value = ColumnNames.quote(
                field.set(scanner, record, column.field(), true).text());
        return new BadField(
                scanner.offsetOf(record, column.field()),
                column.field(),
                ", read as " + column.request().declaration() + ": " + value + " " + cause.getMessage());
    }

    final void checkNullable(RecordScanner scanner, int record) {
        if (column.request().nullable()) {
            return;
        }
        String spelling = field.length() == 0 ? "" : " holds " + ColumnNames.quote(field.text());
        String problem = isAllEmpty(scanner, record)
                ? "the row has only empty cells, and " + column.request().declaration()
                        + " cannot be null. Delete the row."
                : column.request().nullProblem();
        throw new BadField(scanner.offsetOf(record, column.field()), column.field(), spelling + ": " + problem);
    }

    private boolean isAllEmpty(RecordScanner scanner, int record) {
        int width = scanner.fieldCount(record);
        return width > 1
                && IntStream.range(0, width)
                        .allMatch(
                                index -> field.set(scanner, record, index, true).length() == 0);
    }

    /// A problem whose line has not been counted yet.
    static final class BadField extends RuntimeException {
        private final long offset;
        private final int field;

        private BadField(long offset, int field, String problem) {
            super(problem, null, false, false);
            this.offset = offset;
            this.field = field;
        }

        InputException in(CsvFile file) {
            return new InputException(TextWindow.place(file.input(), offset) + ", column "
                    + ColumnNames.quote(file.header().names().get(field)) + getMessage());
        }
    }
}
