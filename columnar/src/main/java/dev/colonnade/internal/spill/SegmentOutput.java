package dev.colonnade.internal.spill;

import dev.colonnade.internal.memory.OffHeap;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.util.zip.CRC32C;

/// Gathers the small pieces of segments into large writes, and sums each segment on the way. It throws
/// [DiskException].
final class SegmentOutput extends OutputStream {
    /// Small enough that the checksum and the operating system find the bytes in the cache.
    private static final int CAPACITY = 256 << 10;

    private final Disk disk;
    private final DiskFile file;
    private final CRC32C checksum = new CRC32C();
    private final Arena arena = Arena.ofConfined();
    private final long staging = arena.allocate(CAPACITY).address();
    private long stagingPosition;
    private int staged;
    private int summed;

    SegmentOutput(Disk disk, DiskFile file, long position) {
        this.disk = disk;
        this.file = file;
        this.stagingPosition = position;
    }

    /// Where in the file the next byte goes.
    long position() {
        return stagingPosition + staged;
    }

    void putInt(int value) {
        OffHeap.putInt(claim(Integer.BYTES), value);
    }

    void putLong(long value) {
        OffHeap.putLong(claim(Long.BYTES), value);
    }

    void put(long address, long bytes) {
        long done = 0;
        while (done < bytes) {
            int count = piece(bytes - done);
            OffHeap.copy(address + done, claim(count), count);
            done += count;
        }
    }

    @Override
    public void write(int value) {
        OffHeap.putByte(claim(1), (byte) value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        int done = 0;
        while (done < length) {
            int count = piece(length - done);
            OffHeap.copy(bytes, offset + done, claim(count), count);
            done += count;
        }
    }

    /// How many of `bytes` to stage next: as many as fill the buffer.
    private int piece(long bytes) {
        return (int) Math.min(bytes, CAPACITY - staged % CAPACITY);
    }

    private long claim(int bytes) {
        if (bytes > CAPACITY - staged) {
            drain();
        }
        staged += bytes;
        return staging + staged - bytes;
    }

    /// Returns the checksum of the bytes since the last call.
    int endSegment() {
        sum();
        int value = (int) checksum.getValue();
        checksum.reset();
        return value;
    }

    private void sum() {
        checksum.update(OffHeap.asByteBuffer(staging + summed, staged - summed));
        summed = staged;
    }

    /// Writes what is staged. It is not `flush`, which object streams call far too often.
    void drain() {
        sum();
        try {
            file.write(stagingPosition, OffHeap.asByteBuffer(staging, staged));
        } catch (IOException e) {
            throw new DiskException(disk, e);
        }
        stagingPosition += staged;
        staged = 0;
        summed = 0;
    }

    @Override
    public void close() {
        arena.close();
    }
}
