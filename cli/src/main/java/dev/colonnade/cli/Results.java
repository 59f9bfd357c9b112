package dev.colonnade.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Standard output. It remembers a failure to write, which a job passes on only as its own.
final class Results extends OutputStream {
    private final Streams streams;
    private volatile @Nullable IOException failure;

    Results(Streams streams) {
        this.streams = streams;
    }

    boolean isTerminal() {
        return streams.kind() == Streams.Kind.TERMINAL;
    }

    /// Whether the other end of a pipe has stopped reading, as `head` does.
    boolean isUnwanted() {
        return failure != null && streams.kind() == Streams.Kind.PIPE;
    }

    Optional<IOException> failure() {
        return Optional.ofNullable(failure);
    }

    void print(String text) throws IOException {
        write(Streams.harmless(text).getBytes(UTF_8));
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            streams.out().write(bytes, offset, length);
        } catch (IOException e) {
            failure = e;
            throw e;
        }
    }
}
