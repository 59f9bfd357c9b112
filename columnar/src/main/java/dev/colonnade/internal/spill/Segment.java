package dev.colonnade.internal.spill;

import dev.colonnade.internal.memory.OffHeap;
import java.io.InputStream;

/// The checked bytes of one segment in memory, which its columns take in turn.
final class Segment extends InputStream {
    private final int firstRow;
    private final int rows;
    private final long end;
    private long address;

    Segment(int firstRow, int rows, long address, long end) {
        this.firstRow = firstRow;
        this.rows = rows;
        this.address = address;
        this.end = end;
    }

    /// Counted in the batch that was written.
    int firstRow() {
        return firstRow;
    }

    int rows() {
        return rows;
    }

    /// Moves past `bytes`, and returns their address.
    long take(long bytes) {
        address += bytes;
        return address - bytes;
    }

    int takeInt() {
        return OffHeap.getInt(take(Integer.BYTES));
    }

    @Override
    public int read() {
        return address == end ? -1 : Byte.toUnsignedInt(OffHeap.getByte(take(1)));
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        int count = (int) Math.min(length, end - address);
        OffHeap.copy(take(count), target, offset, count);
        return count == 0 && length > 0 ? -1 : count;
    }
}
