package dev.colonnade.internal.pipeline;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Elements in columns.
@FunctionalInterface
public non-sealed interface RowReader extends Stretch {
    RowReader EMPTY = () -> null;

    /// The next elements, or null at the end. The caller closes them. There is at least one, and only a cache gives
    /// more than [Batch#MAX_ROWS].
    @Nullable
    Rows next();

    /// Takes over batches that all have one shape.
    static RowReader of(Shape shape, BatchReader batches) {
        return new RowReader() {
            @Override
            public @Nullable Rows next() {
                Batch batch = batches.next();
                return batch == null ? null : new Rows(shape, batch);
            }

            @Override
            public void close() {
                batches.close();
            }
        };
    }

    /// The readers that `parts` gives until it gives null, one after the other. Each is closed before the next is
    /// asked for.
    static RowReader concat(Supplier<@Nullable RowReader> parts) {
        return new RowReader() {
            private RowReader part = EMPTY;

            @Override
            public @Nullable Rows next() {
                Rows rows = part.next();
                while (rows == null) {
                    close();
                    RowReader following = parts.get();
                    if (following == null) {
                        return null;
                    }
                    part = following;
                    rows = part.next();
                }
                return rows;
            }

            @Override
            public void close() {
                part.close();
                part = EMPTY;
            }
        };
    }

    /// The elements of the reader that `transform` makes of each batch. It borrows the batch only during the call.
    default RowReader flatMap(Function<Rows, RowReader> transform) {
        return concat(() -> {
            try (Rows rows = next()) {
                return rows == null ? null : transform.apply(rows);
            }
        });
    }

    /// Takes over this reader, and shows `watcher` each batch on its way.
    default RowReader peek(Consumer<Rows> watcher) {
        return new RowReader() {
            @Override
            public @Nullable Rows next() {
                Rows rows = RowReader.this.next();
                if (rows != null) {
                    watcher.accept(rows);
                }
                return rows;
            }

            @Override
            public void close() {
                RowReader.this.close();
            }
        };
    }

    /// Takes over this reader, and throws in place of ending.
    default RowReader thenThrow(RuntimeException failure) {
        return new RowReader() {
            @Override
            public Rows next() {
                Rows rows = RowReader.this.next();
                if (rows == null) {
                    throw failure;
                }
                return rows;
            }

            @Override
            public void close() {
                RowReader.this.close();
            }
        };
    }

    /// The same elements, from a reader that leaves closing to this one's owner.
    default RowReader borrowed() {
        return () -> next();
    }

    /// Lends each remaining batch to `action`.
    default void forEach(Consumer<Rows> action) {
        for (Rows next = next(); next != null; next = next()) {
            try (Rows rows = next) {
                action.accept(rows);
            }
        }
    }
}
