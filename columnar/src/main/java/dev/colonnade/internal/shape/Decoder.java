package dev.colonnade.internal.shape;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Turns columns into objects, for one thread.
public final class Decoder {
    private final DecodedEntries entries = new DecodedEntries();

    /// The elements of `rows`, in order.
    public @Nullable Object[] decode(Rows rows) {
        return new ColumnReader(rows.batch(), entries).read(rows.shape(), null);
    }

    /// The element that a fixed-width scalar's bits stand for.
    public static Object box(Shape.Scalar shape, long bits) {
        return Boxes.box(shape, bits);
    }

    /// The record, tuple, `Optional`, date or time with these fields.
    public static Object compose(Class<?> structClass, @Nullable Object[] fields) {
        if (structClass == Optional.class) {
            return Optional.ofNullable(fields[0]);
        }
        if (structClass == Tuple.class) {
            return new Tuple(fields);
        }
        if (structClass.isRecord()) {
            return RecordType.of(structClass).construct(fields);
        }
        int nanos = fields.length > 1 ? (Integer) requireNonNull(fields[1]) : 0;
        return Times.of(structClass, (Long) requireNonNull(fields[0]), nanos);
    }
}
