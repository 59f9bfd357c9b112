package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;

/// Builds columns by appending, growing as needed. After [#build] it is empty, and can build another.
public abstract sealed class ColumnBuilder implements Resource
        permits FixedColumnBuilder, StringColumnBuilder, CodedColumnBuilder, NarrowIntsBuilder, ObjectColumnBuilder {
    /// A builder that [#append] can give any column of the type. Strings come out plain.
    public static ColumnBuilder of(DataType type, int expectedRows, MemoryBudget memory) {
        return switch (type) {
            case STRING -> new StringColumnBuilder(expectedRows, memory);
            case OBJECT -> new ObjectColumnBuilder(expectedRows, memory);
            default -> new FixedColumnBuilder(type, expectedRows, memory);
        };
    }

    public abstract int length();

    /// The [Column#bytes] of the rows so far as a plain column, or a little more.
    abstract long bytes();

    /// Whether building from `source` alone would give a column of the same kind, with the same codes.
    boolean leavesAsItIs(Column source) {
        return source instanceof FixedColumn || source instanceof StringColumn;
    }

    /// Appends the rows of `source` from `from` up to `to`.
    public abstract void append(Column source, int from, int to);

    public abstract Column build();
}
