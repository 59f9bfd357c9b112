package dev.colonnade.internal.io.output;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/// Output cannot be written. The message names the user's path, the cause and the remedy.
public final class OutputException extends RuntimeException {
    public OutputException(String location, String problem) {
        super("Cannot write " + location + ": " + problem);
    }

    public OutputException(String location, IOException cause) {
        this(location, reason(cause) + ". Check that the disk has room and that you may write there.");
        initCause(cause);
    }

    public static OutputException taken(String location) {
        return new OutputException(
                location, "it already exists. Choose another path, or pass SaveMode.OVERWRITE to replace it.");
    }

    public static OutputException folderInPlaceOfFile(String location) {
        return new OutputException(
                location, "it is a folder, which one file does not replace. Remove it, or choose another path.");
    }

    /// Leaves out the hidden path at which it happened, which means nothing to the user.
    private static String reason(IOException cause) {
        String reason = switch (cause) {
            case AccessDeniedException _ -> "permission is denied";
            case NoSuchFileException _ -> "a folder was removed while the job was writing to it";
            case FileSystemException failure -> failure.getReason();
            default -> cause.getMessage();
        };
        return reason == null ? cause.toString() : reason;
    }
}
