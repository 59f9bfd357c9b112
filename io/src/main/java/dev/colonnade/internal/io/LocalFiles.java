package dev.colonnade.internal.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/// Finds the files that a location names: a file, every file under a folder, or the matches of a glob.
public final class LocalFiles {
    /// The file that marks a folder as a job's complete output.
    public static final String SUCCESS = "_SUCCESS";

    private static final Pattern FILE_SCHEME = Pattern.compile("^file:(//)?(?=/(?!/))");
    private static final Pattern OTHER_SCHEME = Pattern.compile("\\p{Alpha}[\\p{Alnum}+.-]+://");
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
    private static final String ANY_FOLDERS = "**";

    private final Set<Path> found = new TreeSet<>();

    private LocalFiles() {}

    /// The path that a location names, which may start with `file:`.
    ///
    /// @throws InvalidPathException if it is none, as a URL is not
    public static Path path(String location) {
        String path = FILE_SCHEME.matcher(location).replaceFirst("");
        if (OTHER_SCHEME.matcher(path).lookingAt()) {
            throw new InvalidPathException(location, "Only files on this machine are supported");
        }
        return Path.of(path);
    }

    /// At least one file, sorted by path.
    static List<Input> find(String location) {
        return find(location, false);
    }

    /// The same, but none for a folder that a dataset without partitions was saved to.
    public static List<Input> findSaved(String location) {
        return find(location, true);
    }

    private static List<Input> find(String location, boolean maybeSaved) {
        try {
            List<Input> inputs = new ArrayList<>();
            for (Path file : new LocalFiles().search(location, maybeSaved)) {
                inputs.add(new LocalInput(file.toString(), file.toAbsolutePath().toString(), Files.size(file)));
            }
            return List.copyOf(inputs);
        } catch (IOException e) {
            throw InputException.unreadable(location, e);
        } catch (InvalidPathException | PatternSyntaxException e) {
            throw new InputException(location + " is neither a path nor a glob: " + e.getMessage(), e);
        }
    }

    private Set<Path> search(String location, boolean maybeSaved) throws IOException {
        if (location.isEmpty()) {
            throw new InputException("The location is empty. Name a file, a folder or a glob.");
        }
        Path path = path(location);
        String problem;
        if (Files.exists(path)) {
            addAll(path);
            problem = "The folder " + location + " holds no files, except any whose names start with . or _.";
        } else if (WILDCARD.matcher(location).find()) {
            addMatches(path.isAbsolute() ? requireNonNull(path.getRoot()) : Path.of(""), segments(path));
            problem = "No file matches " + path.toAbsolutePath() + ".";
        } else {
            problem = "There is no file or folder " + path.toAbsolutePath() + ".";
        }
        if (found.isEmpty() && !(maybeSaved && Files.exists(path.resolve(SUCCESS)))) {
            throw new InputException(problem);
        }
        return found;
    }

    /// The names in a glob, with `**.csv` spelt out as `**` and `*.csv`.
    private static List<String> segments(Path glob) {
        List<String> segments = new ArrayList<>();
        for (Path name : glob) {
            String segment = name.toString();
            if (segment.startsWith(ANY_FOLDERS) && !segment.equals(ANY_FOLDERS)) {
                segments.add(ANY_FOLDERS);
            }
            segments.add(segment.equals(ANY_FOLDERS) ? segment : segment.replace(ANY_FOLDERS, "*"));
        }
        return segments;
    }

    private void addAll(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            descend(path, this::addAll);
        } else if (Files.isRegularFile(path)) {
            found.add(path);
        } else {
            throw new InputException(path + " is a pipe, a device or a broken link. Save the data as a file first.");
        }
    }

    private void addMatches(Path path, List<String> segments) throws IOException {
        if (segments.isEmpty()) {
            addAll(path);
            return;
        }
        if (!Files.isDirectory(path)) {
            return;
        }
        String segment = segments.getFirst();
        List<String> rest = segments.subList(1, segments.size());
        if (segment.equals(ANY_FOLDERS)) {
            addMatches(path, rest);
            descend(path, child -> addMatches(child, segments));
        } else if (Files.exists(path.resolve(segment))) {
            addMatches(path.resolve(segment), rest);
        } else if (WILDCARD.matcher(segment).find()) {
            PathMatcher glob = path.getFileSystem().getPathMatcher("glob:" + segment);
            for (Path child : children(path, isHidden(segment))) {
                if (glob.matches(child.getFileName())) {
                    addMatches(child, rest);
                }
            }
        }
    }

    private void descend(Path folder, Visitor visitor) throws IOException {
        List<Path> children = children(folder, false);
        // Folders are told apart by their real paths, so that a link to an ancestor cannot multiply the rows.
        Path real = folder.toRealPath();
        for (Path child : children) {
            if (Files.isDirectory(child) && real.startsWith(child.toRealPath())) {
                throw new FileSystemLoopException(child.toString());
            }
            visitor.visit(child);
        }
    }

    private static List<Path> children(Path folder, boolean withHidden) throws IOException {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                if (withHidden || !isHidden(entry.getFileName().toString())) {
                    children.add(entry);
                }
            }
        }
        return children;
    }

    /// Writers leave `_SUCCESS` and `.part-0.crc` beside their data. A folder named `_key=value` is data.
    private static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
    }

    private interface Visitor {
        void visit(Path child) throws IOException;
    }
}
