package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Columns of equal length, which the batch owns. There may be none, and any may be [Column#UNREAD].
public record Batch(int rows, List<Column> columns) implements Resource {
    /// The most rows that operators pass to each other at once: a few columns of them fit the second-level cache.
    public static final int MAX_ROWS = 16_384;

    public Batch {
        columns = List.copyOf(columns);
    }

    /// A batch of `width` columns, each made by `column`. If one cannot be made, the others are closed.
    public static Batch generate(int rows, int width, IntFunction<Column> column) {
        List<Column> columns = new ArrayList<>(width);
        try {
            for (int index = 0; index < width; index++) {
                columns.add(column.apply(index));
            }
        } catch (RuntimeException | Error e) {
            new Batch(rows, columns).close();
            throw e;
        }
        return new Batch(rows, columns);
    }

    public Column column(int index) {
        return columns.get(index);
    }

    public int width() {
        return columns.size();
    }

    public long bytes() {
        long bytes = 0;
        for (Column column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    /// A batch of what `transform` makes of each column that was read.
    public Batch map(int rows, UnaryOperator<Column> transform) {
        return generate(
                rows,
                width(),
                index -> column(index) == Column.UNREAD ? Column.UNREAD : transform.apply(column(index)));
    }

    public Batch share() {
        return map(rows, Column::share);
    }

    /// See [Column#slice].
    public Batch slice(int from, int length) {
        return length == rows ? share() : map(length, column -> column.slice(from, length));
    }

    /// The rows from `from` up to `to`: a view if `from` is a multiple of 64, and otherwise a copy.
    public Batch range(int from, int to, MemoryBudget memory) {
        Objects.checkFromToIndex(from, to, rows);
        return from % Long.SIZE == 0
                ? slice(from, to - from)
                : Gather.rows(this, IntStream.range(from, to).toArray(), to - from, memory);
    }

    /// The bytes of text in the rows from `from` up to `to`, with dictionaries counted as if they were plain.
    public long textBytes(int from, int to) {
        long bytes = 0;
        for (Column column : columns) {
            bytes += switch (column) {
                case StringColumn strings -> strings.offset(to) - strings.offset(from);
                case DictionaryColumn dictionary -> dictionary.textBytes(from, to);
                default -> 0;
            };
        }
        return bytes;
    }

    /// Whether the [#textBytes] of all the rows are more than `bytes`, which is usually clear without adding them up.
    public boolean hasMoreTextThan(long bytes) {
        long atMost = 0;
        for (Column column : columns) {
            atMost += switch (column) {
                case DictionaryColumn dictionary ->
                    (long) rows * dictionary.entries().longest();
                case StringColumn strings -> strings.bytes();
                default -> 0;
            };
        }
        return atMost > bytes && textBytes(0, rows) > bytes;
    }

    /// Views of at most [#MAX_ROWS] rows each, in order. They outlive this batch.
    public BatchReader slices() {
        return slices(MAX_ROWS);
    }

    /// Likewise of at most `most` rows, a multiple of 64.
    public BatchReader slices(int most) {
        Batch whole = share();
        return new BatchReader() {
            private int from;

            @Override
            public @Nullable Batch next() {
                int length = Math.min(most, rows - from);
                from += length;
                return length == 0 ? null : whole.slice(from - length, length);
            }

            @Override
            public void close() {
                whole.close();
            }
        };
    }

    /// Lends each of the [#slices] to `action`.
    public void forEachSlice(Consumer<Batch> action) {
        if (rows > MAX_ROWS) {
            try (BatchReader slices = slices()) {
                slices.forEach(action);
            }
        } else if (rows > 0) {
            action.accept(this);
        }
    }

    /// A view with more columns after these.
    public Batch with(List<? extends Column> more) {
        return generate(
                rows,
                width() + more.size(),
                index -> (index < width() ? column(index) : more.get(index - width())).share());
    }

    /// A view with the columns at the given positions, and the others unread.
    public Batch prune(BitSet keep) {
        return generate(rows, width(), index -> keep.get(index) ? column(index).share() : Column.UNREAD);
    }

    @Override
    public void close() {
        for (Column column : columns) {
            if (column != Column.UNREAD) {
                column.close();
            }
        }
    }
}
