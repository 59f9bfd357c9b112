package dev.colonnade.internal.io.output;

import dev.colonnade.internal.memory.Resource;
import java.io.OutputStream;

/// One attempt at one file, for one thread. Closing it without a [#commit] leaves nothing.
public interface Part extends Resource {
    /// Buffered, and in no need of closing. It reports a failure as an [OutputException].
    OutputStream stream();

    /// Forces the bytes to the disk and makes them the partition's, in place of an earlier attempt's.
    void commit();
}
