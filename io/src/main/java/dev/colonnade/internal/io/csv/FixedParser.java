package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumnBuilder;
import dev.colonnade.internal.io.BadValueException;
import dev.colonnade.internal.io.Narrowing;
import dev.colonnade.internal.io.StagedBits;
import dev.colonnade.internal.memory.MemoryBudget;

/// Parses booleans, chars, numbers and times. A tight loop takes the fields that are spelt in the commonest way, and
/// stops at any other, which is then parsed with care.
final class FixedParser extends ColumnParser {
    private final DataType type;
    private final CommonSpellings common;
    private final FixedColumnBuilder values;
    private final StagedBits staged = new StagedBits();
    private final NumberParser numbers;
    private final TimeParser times;

    FixedParser(CsvColumn column, Header header, int expectedRows, MemoryBudget memory) {
        super(column, header);
        this.type = column.request().type();
        this.common = column.commonSpellings();
        this.values = new FixedColumnBuilder(type, expectedRows, memory);
        this.numbers = new NumberParser(column.mark());
        this.times = new TimeParser(column.order());
    }

    @Override
    void parse(RecordScanner scanner, int records) {
        int firstRow = values.length();
        long[] bits = staged.reserve(records);
        int record = common.parse(scanner, 0, records, bits);
        while (record < records) {
            bits[record] = parseOne(scanner, record, firstRow + record);
            record = common.parse(scanner, record + 1, records, bits);
        }
        staged.store(records, type, values.extend(records), firstRow);
    }

    private long parseOne(RecordScanner scanner, int record, int row) {
        if (!moveTo(scanner, record)) {
            checkNullable(scanner, record);
            values.setNull(row);
            return 0;
        }
        checkForeseen();
        try {
            return bits();
        } catch (BadValueException e) {
            throw badValue(scanner, record, e);
        } catch (AmbiguousValue e) {
            throw badValue(scanner, record, e.problem());
        }
    }

    @Override
    void tryValue() {
        bits();
    }

    private long bits() {
        if (column.decimal() != null) {
            return numbers.parseDecimal(cell, column.decimal()).unscaledValue().longValue();
        }
        return switch (type) {
            case BOOLEAN -> booleanBits();
            case CHAR -> cell.quoted && cell.is("\"\"") ? '"' : Narrowing.toChar(cell.bytes, cell.from, cell.to);
            case BYTE, SHORT, INT, LONG -> Narrowing.toInteger(numbers.parseLong(cell), type);
            case FLOAT -> Float.floatToRawIntBits(numbers.parseFloat(cell));
            case DOUBLE -> Double.doubleToRawLongBits(numbers.parseDouble(cell));
            case DATE -> times.parseDate(cell);
            case TIMESTAMP -> times.parseTimestamp(cell);
            case TIMESTAMP_NANOS -> times.parseNanos(cell);
            case STRING, OBJECT -> throw new IllegalArgumentException(type + " cannot be requested");
        };
    }

    private int booleanBits() {
        if (cell.is("true") || cell.is("1") || cell.is("yes") || cell.is("t") || cell.is("y")) {
            return 1;
        }
        if (cell.is("false") || cell.is("0") || cell.is("no") || cell.is("f") || cell.is("n")) {
            return 0;
        }
        throw new BadValueException("is not true, false, yes, no, 1 or 0. Correct it, or declare it as String.");
    }

    @Override
    long bytes() {
        return type.bytes(values.length());
    }

    @Override
    Column build() {
        return values.build();
    }

    @Override
    public void close() {
        values.close();
    }
}
