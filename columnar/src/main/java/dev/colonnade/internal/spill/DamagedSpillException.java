package dev.colonnade.internal.spill;

/// Spilled rows cannot be read back as they were written, so they must be computed again.
public final class DamagedSpillException extends RuntimeException {
    DamagedSpillException(Disk disk, Exception cause) {
        super("Temporary data in " + disk + " is lost or damaged: " + DiskException.reason(cause), cause);
    }
}
