package dev.colonnade.internal.spill;

import dev.colonnade.internal.memory.Resource;
import java.io.IOException;
import java.nio.ByteBuffer;

/// A temporary file. Safe to use from several threads at once.
public interface DiskFile extends Resource {
    /// Writes all of `bytes`, or throws.
    void write(long position, ByteBuffer bytes) throws IOException;

    /// Fills `target`, or throws.
    void read(long position, ByteBuffer target) throws IOException;
}
