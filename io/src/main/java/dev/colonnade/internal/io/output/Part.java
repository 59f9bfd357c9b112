package dev.colonnade.internal.io.output;

import dev.colonnade.internal.memory.Resource;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/// One attempt at one file, for one thread. Closing it without a [#commit] leaves nothing.
public final class Part implements Resource {
    private static final int BUFFER_BYTES = 64 << 10;

    /// The attempt, as its file system has it.
    public interface File {
        OutputStream stream();

        /// Closes the file, with its bytes stored for good.
        void finish() throws IOException;

        /// Closes and removes it.
        void discard() throws IOException;
    }

    /// Creates the attempt.
    public interface Opener {
        File open() throws IOException;
    }

    private final String location;
    private final Written written;
    private final File file;
    private final OutputStream stream = new BufferedOutputStream(new Sink(), BUFFER_BYTES);

    /// Remembered, so that a file with a gap is never committed, whatever a caller catches.
    private @Nullable OutputException failure;

    private boolean isCommitted;

    public Part(String location, Written written, Opener opener) {
        this.location = location;
        this.written = written;
        try {
            this.file = opener.open();
        } catch (IOException e) {
            throw new OutputException(location, e);
        }
    }

    /// Buffered, and in no need of closing. It reports a failure as an [OutputException].
    public OutputStream stream() {
        return stream;
    }

    /// Stores the bytes for good. The result is for [Output#commit].
    public Written commit() {
        if (failure != null) {
            throw failure;
        }
        try {
            stream.flush();
            file.finish();
        } catch (IOException e) {
            throw new OutputException(location, e);
        }
        isCommitted = true;
        return written;
    }

    @Override
    public void close() {
        try {
            if (!isCommitted) {
                file.discard();
            }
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
                file.stream().write(bytes, offset, length);
            } catch (IOException e) {
                failure = new OutputException(location, e);
                throw failure;
            }
        }
    }
}
