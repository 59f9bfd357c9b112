package dev.colonnade.internal.spill;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.ObjectColumn;
import dev.colonnade.internal.column.SequenceColumn;
import dev.colonnade.internal.column.StringColumn;

/// Writes one column of one batch, a segment at a time. Values under nulls are kept, as some shapes ignore validity.
interface ColumnWriter {
    /// Writes the rows from `from` up to `to`, of which there is at least one.
    void write(int from, int to, SegmentOutput output);

    /// Reads all that was written.
    ColumnReader reader();

    static ColumnWriter of(Column column) {
        ColumnWriter values = switch (column) {
            case FixedColumn fixed -> new FixedWriter(fixed.type(), fixed.values());
            case StringColumn strings -> new TextWriter(strings);
            case DictionaryColumn dictionary -> new DictionaryWriter(dictionary);
            case ObjectColumn objects -> new ObjectWriter(objects);
            case SequenceColumn sequence -> Implicit.sequence(sequence.start());
            default -> new Implicit((_, _, _) -> Column.UNREAD);
        };
        return column.mayHaveNulls()
                ? new WithNulls(new FixedWriter(DataType.BOOLEAN, column.validity()), values)
                : values;
    }

    /// A column that takes no bytes.
    record Implicit(ColumnReader reader) implements ColumnWriter {
        static Implicit sequence(long start) {
            return new Implicit((segments, rows, _) -> new SequenceColumn(
                    rows == 0 ? start : start + segments.getFirst().firstRow(), rows));
        }

        @Override
        public void write(int from, int to, SegmentOutput output) {}
    }

    /// The validity bitmap, then the values.
    record WithNulls(ColumnWriter validity, ColumnWriter values) implements ColumnWriter {
        @Override
        public void write(int from, int to, SegmentOutput output) {
            validity.write(from, to, output);
            values.write(from, to, output);
        }

        @Override
        public ColumnReader reader() {
            ColumnReader validityReader = validity.reader();
            ColumnReader valuesReader = values.reader();
            return (segments, rows, memory) -> {
                try (var present = (FixedColumn) validityReader.read(segments, rows, memory);
                        Column column = valuesReader.read(segments, rows, memory)) {
                    return column.withValidity(present);
                }
            };
        }
    }
}
