package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.StringColumnBuilder;
import dev.colonnade.internal.io.BadValueException;
import dev.colonnade.internal.io.Utf8Validator;
import dev.colonnade.internal.io.Words;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import org.jspecify.annotations.Nullable;

/// Parses text.
final class StringParser extends ColumnParser {
    /// Up to this length, a loop is faster than the call that copies in bulk.
    private static final int SHORT = 8;

    private final StringColumnBuilder strings;
    private final Utf8Validator utf8 = new Utf8Validator();
    /// Null where every field needs care.
    private final @Nullable PlainText plain;

    private byte[] unescaped = {};

    StringParser(CsvColumn column, Header header, int expectedRows, MemoryBudget memory) {
        super(column, header);
        this.strings = new StringColumnBuilder(expectedRows, memory);
        this.plain = header.padded() || column.origin() instanceof CsvColumn.Sample
                ? null
                : new PlainText(column.field(), column.nulls());
    }

    @Override
    void parse(RecordScanner scanner, int records) {
        for (int record = 0; record < records; record++) {
            record = plain == null ? record : plain.append(scanner, record, records, strings);
            if (record < records) {
                parseOne(scanner, record);
            }
        }
    }

    private void parseOne(RecordScanner scanner, int record) {
        if (!moveTo(scanner, record)) {
            checkNullable(scanner, record);
            strings.appendNull();
            return;
        }
        check(scanner, record);
        if (cell.quoted && Words.find(cell.bytes, cell.from, '"', '"') < cell.to) {
            appendUnescaped();
        } else {
            append(cell.bytes, cell.from, cell.length());
        }
    }

    private void check(RecordScanner scanner, int record) {
        try {
            utf8.check(cell.bytes, cell.from, cell.to);
        } catch (BadValueException e) {
            throw badValue(scanner, record, e.problem() + " Name the file's encoding with " + Option.ENCODING + ".");
        }
        // Text is in doubt only where the sample had nothing but nulls.
        if (column.origin() instanceof CsvColumn.Sample sample && cell.length() > 0 && !cell.spellsNull()) {
            throw tooNarrow(sample);
        }
    }

    /// Text in another encoding is no reason to skip its row.
    @Override
    void tryValue() {}

    private void appendUnescaped() {
        if (unescaped.length < cell.length()) {
            unescaped = new byte[2 * cell.length()];
        }
        append(unescaped, 0, cell.unescape(unescaped));
    }

    private void append(byte[] bytes, int from, int length) {
        if (length > SHORT) {
            strings.append(bytes, from, length);
            return;
        }
        long address = strings.extend(length);
        for (int at = 0; at < length; at++) {
            OffHeap.putByte(address + at, bytes[from + at]);
        }
    }

    @Override
    long bytes() {
        return strings.size() + 4L * strings.length();
    }

    @Override
    Column build() {
        return strings.build();
    }

    @Override
    public void close() {
        strings.close();
    }
}
