package dev.colonnade.internal.block;

/// Where the blocks of a set may be.
public enum Storage {
    /// A block that does not fit is dropped.
    MEMORY,
    DISK,
    MEMORY_AND_DISK
}
