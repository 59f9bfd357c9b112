package dev.colonnade.internal.spill;

import java.nio.file.Path;

/// Where spill files lie. Errors name it by its `toString()`.
public interface Disk {
    /// A new, empty file, which is gone once it is closed.
    ///
    /// @throws UncheckedIOException if there can be none
    DiskFile create();

    /// Files that only their owner can read. The folder is created when it is needed.
    static Disk in(Path folder) {
        return new FolderDisk(folder);
    }
}
