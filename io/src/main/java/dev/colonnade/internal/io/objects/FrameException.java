package dev.colonnade.internal.io.objects;

import org.jspecify.annotations.Nullable;

/// An intact frame cannot become rows. The message continues a sentence that starts with the file's name.
final class FrameException extends RuntimeException {
    FrameException(String problem, @Nullable Throwable cause) {
        super(problem, cause);
    }

    /// The frame is not one that the engine would write.
    static FrameException malformed(String problem, @Nullable Throwable cause) {
        return new FrameException("is malformed: " + problem + ". Write it again.", cause);
    }

    /// The user's classes are not those that the frame was written with.
    static FrameException misfit(String problem, @Nullable Throwable cause) {
        return new FrameException(
                "does not fit this job's classes: " + problem + ". Read it with the classes that wrote it.", cause);
    }
}
