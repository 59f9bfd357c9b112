package dev.colonnade.internal.io;

import dev.colonnade.internal.io.output.LocalOutput;
import dev.colonnade.internal.io.output.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The files of this machine.
public final class LocalFiles implements FileSystem {
    private static final Pattern FILE_SCHEME = Pattern.compile("^file:(//)?(?=/(?!/))");
    private static final Pattern OTHER_SCHEME = Pattern.compile("\\p{Alpha}[\\p{Alnum}+.-]+://");

    LocalFiles() {}

    /// The path that a location names, which may start with `file:`.
    ///
    /// @throws InvalidPathException if it is none, as a URL is not
    public static Path path(String location) {
        String path = FILE_SCHEME.matcher(location).replaceFirst("");
        if (OTHER_SCHEME.matcher(path).lookingAt()) {
            throw new InvalidPathException(
                    location,
                    "a local context has only this machine's files. For hdfs://, s3a:// and the like, make the"
                            + " context from a Spark session, with the artifact colonnade-spark");
        }
        return Path.of(path);
    }

    @Override
    public Entry entry(String location) {
        return new LocalEntry(path(location));
    }

    @Override
    public Output output(String location, boolean replace, boolean isOneFile) {
        return LocalOutput.start(location, replace, isOneFile);
    }

    private record LocalEntry(Path file) implements Entry {
        private static final Path WORKING_FOLDER = Path.of("");

        @Override
        public String path() {
            return file.toString();
        }

        @Override
        public String absolutePath() {
            return file.toAbsolutePath().toString();
        }

        @Override
        public String name() {
            return Objects.toString(file.getFileName(), "");
        }

        @Override
        public boolean exists() {
            return Files.exists(file);
        }

        @Override
        public boolean isFolder() {
            return Files.isDirectory(file);
        }

        @Override
        public @Nullable Entry parent() {
            if (file.getParent() != null) {
                return new LocalEntry(file.getParent());
            }
            return file.isAbsolute() || file.equals(WORKING_FOLDER) ? null : new LocalEntry(WORKING_FOLDER);
        }

        @Override
        public Entry child(String name) {
            return new LocalEntry(file.resolve(name));
        }

        @Override
        public List<Entry> children() throws IOException {
            try (Stream<Path> children = Files.list(file)) {
                return children.<Entry>map(LocalEntry::new).toList();
            }
        }

        @Override
        public boolean leadsBackTo(Entry folder) throws IOException {
            return isFolder() && Path.of(folder.path()).toRealPath().startsWith(file.toRealPath());
        }

        @Override
        public Input input() throws IOException {
            if (!Files.isRegularFile(file)) {
                throw new InputException(
                        file + " is a pipe, a device or a broken link. Save the data as a file first.");
            }
            return new LocalInput(path(), absolutePath(), Files.size(file));
        }
    }
}
