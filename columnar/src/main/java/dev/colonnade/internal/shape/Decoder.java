package dev.colonnade.internal.shape;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Turns columns into objects, for one thread.
public final class Decoder {
    private final DecodedEntries entries = new DecodedEntries();

    /// The elements of `rows`, in order.
    public @Nullable Object[] decode(Rows rows) {
        return new ColumnReader(rows.batch(), entries).read(rows.shape(), null);
    }

    /// Records with only some of their components, and zero or null for the others, whose columns may be unread.
    public @Nullable Object[] decode(Rows records, BitSet components) {
        var reader = new ColumnReader(records.batch(), entries);
        var struct = (Shape.Struct) records.shape();
        return reader.readRecords(struct, components::get, reader.readPresence(struct, null));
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
