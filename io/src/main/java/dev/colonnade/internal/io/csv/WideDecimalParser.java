package dev.colonnade.internal.io.csv;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.ObjectColumnBuilder;
import dev.colonnade.internal.io.BadValueException;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.schema.ColumnType;

/// Parses decimals that have too many digits for a `long`.
final class WideDecimalParser extends ColumnParser {
    /// About what a `BigDecimal` of that size takes on the heap.
    private static final long VALUE_BYTES = 112;

    private final ColumnType.Decimal type;
    private final NumberParser numbers;
    private final ObjectColumnBuilder values;

    WideDecimalParser(CsvColumn column, Header header, int expectedRows, MemoryBudget memory) {
        super(column, header);
        this.type = requireNonNull(column.decimal());
        this.numbers = new NumberParser(column.mark());
        this.values = new ObjectColumnBuilder(expectedRows, memory);
    }

    @Override
    void parse(RecordScanner scanner, int records) {
        for (int record = 0; record < records; record++) {
            if (!moveTo(scanner, record)) {
                values.append(null);
                continue;
            }
            checkForeseen();
            try {
                values.append(numbers.parseDecimal(cell, type));
            } catch (BadValueException e) {
                throw badValue(scanner, record, e);
            } catch (AmbiguousValue e) {
                throw badValue(scanner, record, e.problem());
            }
        }
    }

    @Override
    void tryValue() {
        numbers.parseDecimal(cell, type);
    }

    @Override
    long bytes() {
        return VALUE_BYTES * values.length();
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
