package dev.colonnade.internal.io.output;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/// Attempts are written in one folder, which is text because a `Path` is not serializable.
record LocalParts(String location, String attempts) implements Parts {
    @Override
    public Part create(int partition, String extension) {
        Written written = Written.next(partition, extension);
        return new Part(location, written, () -> new LocalAttempt(Path.of(attempts, written.attempt())));
    }

    private static final class LocalAttempt implements Part.File {
        private final Path path;

        /// Not a channel, which would keep a direct buffer as large as its largest write for the life of the thread.
        private final FileOutputStream file;

        LocalAttempt(Path path) throws IOException {
            this.path = path;
            // Created apart, because a FileOutputStream has one exception for every cause.
            this.file = new FileOutputStream(Files.createFile(path).toFile());
        }

        @Override
        public OutputStream stream() {
            return file;
        }

        @Override
        public void finish() throws IOException {
            try (file) {
                file.getChannel().force(true);
            }
        }

        @Override
        public void discard() throws IOException {
            file.close();
            Files.deleteIfExists(path);
        }
    }
}
