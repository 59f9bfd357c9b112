package dev.colonnade.internal.operator;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.shape.Encoder;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import org.jspecify.annotations.Nullable;

/// Gives pairs in stretches that each have one plain shape. The shape only ever widens, so there are few stretches even
/// if every other batch has a null.
final class UniformPairs implements RowReader {
    private final RowReader source;
    private final MemoryBudget memory;

    /// What every key must be able to hold, or [Shape#NULL].
    private final Shape leastKey;

    private @Nullable Shape shape;
    private @Nullable Rows waiting;

    /// Borrows the source.
    UniformPairs(RowReader source, Shape leastKey, MemoryBudget memory) {
        this.source = source;
        this.leastKey = leastKey;
        this.memory = memory;
    }

    /// Starts the next stretch, and returns its shape, or null if no pair is left.
    @Nullable
    Shape nextShape() {
        Rows first = peek();
        shape = first == null ? null : widenedFor(first.shape());
        return shape;
    }

    private Shape widenedFor(Shape pairs) {
        if (shape != null) {
            return Shapes.union(shape, pairs);
        }
        Shape key = Pairs.key(pairs);
        return Pairs.of(leastKey.equals(Shape.NULL) ? key : Shapes.union(key, leastKey), Pairs.value(pairs));
    }

    /// Null at the end of the stretch.
    @Override
    public @Nullable Rows next() {
        Rows pairs = peek();
        if (pairs == null || !widenedFor(pairs.shape()).equals(shape)) {
            return null;
        }
        waiting = null;
        try (pairs) {
            return Encoder.convert(pairs, requireNonNull(shape), memory);
        }
    }

    private @Nullable Rows peek() {
        if (waiting == null) {
            try (Rows pairs = source.next()) {
                waiting = pairs == null ? null : Pairs.plain(pairs, memory);
            }
        }
        return waiting;
    }

    @Override
    public void close() {
        if (waiting != null) {
            waiting.close();
            waiting = null;
        }
    }
}
