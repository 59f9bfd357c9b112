package dev.colonnade.internal.spill;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/// A disk of one file in an array, which tests can fill up, damage and watch.
final class MemoryDisk implements Disk, DiskFile {
    byte[] bytes = {};
    long capacity = Long.MAX_VALUE;
    int created;
    int closed;
    int reads;

    @Override
    public synchronized DiskFile create() {
        created++;
        return this;
    }

    @Override
    public synchronized void write(long position, ByteBuffer source) throws IOException {
        int end = (int) position + source.remaining();
        if (end > capacity) {
            throw new IOException("No space left on device");
        }
        bytes = Arrays.copyOf(bytes, Math.max(bytes.length, end));
        source.get(bytes, (int) position, source.remaining());
    }

    @Override
    public synchronized void read(long position, ByteBuffer target) throws IOException {
        reads++;
        if (position + target.remaining() > bytes.length) {
            throw new IOException("Input/output error");
        }
        target.put(bytes, (int) position, target.remaining());
    }

    @Override
    public synchronized void close() {
        closed++;
    }

    @Override
    public String toString() {
        return "/scratch";
    }
}
