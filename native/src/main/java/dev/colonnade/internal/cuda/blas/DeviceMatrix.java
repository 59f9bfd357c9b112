package dev.colonnade.internal.cuda.blas;

/// A view of doubles in device memory. It owns nothing.
///
/// @param stride how many elements lie from the start of one column to the next, or for `ROW_MAJOR`, of one row
public record DeviceMatrix(long address, int rows, int columns, Layout layout, int stride) {
    public enum Layout {
        COLUMN_MAJOR,
        ROW_MAJOR
    }

    public DeviceMatrix {
        if (rows < 1 || columns < 1) {
            throw new IllegalArgumentException("a matrix cannot be " + rows + " by " + columns);
        }
        int length = layout == Layout.COLUMN_MAJOR ? rows : columns;
        if (stride < length) {
            throw new IllegalArgumentException("a stride of " + stride + " leaves no room for " + length + " elements");
        }
    }

    /// Columns that lie end to end.
    public static DeviceMatrix byColumns(long address, int rows, int columns) {
        return new DeviceMatrix(address, rows, columns, Layout.COLUMN_MAJOR, rows);
    }

    /// The same memory, read the other way.
    public DeviceMatrix transposed() {
        Layout other = layout == Layout.COLUMN_MAJOR ? Layout.ROW_MAJOR : Layout.COLUMN_MAJOR;
        return new DeviceMatrix(address, columns, rows, other, stride);
    }

    String shape() {
        return rows + " by " + columns;
    }
}
