package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.ColumnBuilder;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.StringColumn;

/// One group's summary on the heap. It is given no nulls.
interface Sketch {
    /// Adds what a row contributes.
    void add(Column values, int row);

    /// Adds what another sketch has appended to `sketches`.
    void merge(Column sketches, int row);

    void appendTo(ColumnBuilder sketches);

    /// About how much of the heap it takes.
    long bytes();

    /// The column that holds the text of `strings`.
    static StringColumn text(Column strings) {
        return strings instanceof DictionaryColumn dictionary ? dictionary.entries() : (StringColumn) strings;
    }

    /// Where a row is in the [#text].
    static int entry(Column strings, int row) {
        return strings instanceof DictionaryColumn dictionary ? dictionary.code(row) : row;
    }
}
