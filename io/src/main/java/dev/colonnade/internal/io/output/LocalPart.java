package dev.colonnade.internal.io.output;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// A file that is written under one name and committed by taking another.
final class LocalPart implements Part {
    private static final int BUFFER_BYTES = 64 << 10;

    private final String location;
    private final Path attempt;
    private final Path target;

    /// Not a channel, which would keep a direct buffer as large as its largest write for the life of the thread.
    private final FileOutputStream file;

    private final OutputStream stream = new BufferedOutputStream(new Sink(), BUFFER_BYTES);

    /// Remembered, so that a file with a gap is never committed, whatever a caller catches.
    private @Nullable OutputException failure;

    LocalPart(String location, Path attempt, Path target) {
        this.location = location;
        this.attempt = attempt;
        this.target = target;
        try {
            // Created apart, because a FileOutputStream has one exception for every cause.
            file = new FileOutputStream(Files.createFile(attempt).toFile());
        } catch (IOException e) {
            throw new OutputException(location, e);
        }
    }

    @Override
    public OutputStream stream() {
        return stream;
    }

    @Override
    public void commit() {
        if (failure != null) {
            throw failure;
        }
        try (file) {
            stream.flush();
            file.getChannel().force(true);
            Files.move(attempt, target, ATOMIC_MOVE);
        } catch (IOException e) {
            throw new OutputException(location, e);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
            Files.deleteIfExists(attempt);
        } catch (IOException _) {
            // An attempt lies outside the output, and goes with the rest when that is closed.
        }
    }

    private final class Sink extends OutputStream {
        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            try {
                file.write(bytes, offset, length);
            } catch (IOException e) {
                failure = new OutputException(location, e);
                throw failure;
            }
        }
    }
}
