package dev.colonnade.internal.io;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/// A file is missing, unreadable or not what the job expects. The message names the file, the cause and the remedy.
public class InputException extends RuntimeException {
    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    public static InputException changed(String file) {
        return new InputException(file
                + " has changed size since it was found. Wait until it is completely written, then read it again.");
    }

    public static InputException unreadable(String file, IOException cause) {
        String reason = switch (cause) {
            case NoSuchFileException _ -> "it no longer exists";
            case AccessDeniedException _ -> "permission is denied";
            default -> cause.toString();
        };
        return new InputException("Cannot read " + file + ": " + reason + ".", cause);
    }
}
