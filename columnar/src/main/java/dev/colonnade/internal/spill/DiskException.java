package dev.colonnade.internal.spill;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/// Data that does not fit in memory cannot be written to disk either.
public final class DiskException extends RuntimeException {
    DiskException(Disk disk, IOException cause) {
        super(
                "Cannot write temporary data to " + disk + " (" + reason(cause)
                        + "): free some space there, or choose another folder with Colonnade.builder().tempDir(path).",
                cause);
    }

    /// Java tells some of the operating system's reasons only by the exception's class.
    static String reason(Exception cause) {
        return switch (cause) {
            case AccessDeniedException _ -> "Permission denied";
            case NoSuchFileException _ -> "No such file or directory";
            case FileAlreadyExistsException _ -> "Not a directory";
            case FileSystemException e when e.getReason() != null -> e.getReason();
            default ->
                Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        };
    }
}
