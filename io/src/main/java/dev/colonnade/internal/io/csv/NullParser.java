package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.ColumnBuilder;
import dev.colonnade.internal.column.FixedColumnBuilder;
import dev.colonnade.internal.column.ObjectColumnBuilder;
import dev.colonnade.internal.column.StringColumnBuilder;
import dev.colonnade.internal.memory.MemoryBudget;

/// Stands for a column that the file lacks.
final class NullParser extends ColumnParser {
    private final ColumnBuilder nulls;

    NullParser(CsvColumn column, Header header, int expectedRows, MemoryBudget memory) {
        super(column, header);
        this.nulls = ColumnBuilder.of(column.request().type(), expectedRows, memory);
    }

    @Override
    void parse(RecordScanner scanner, int records) {
        for (int record = 0; record < records; record++) {
            switch (nulls) {
                case FixedColumnBuilder fixed -> fixed.appendNull();
                case StringColumnBuilder strings -> strings.appendNull();
                default -> ((ObjectColumnBuilder) nulls).append(null);
            }
        }
    }

    @Override
    void tryValue() {}

    @Override
    long bytes() {
        return (long) Long.BYTES * nulls.length();
    }

    @Override
    Column build() {
        return nulls.build();
    }

    @Override
    public void close() {
        nulls.close();
    }
}
