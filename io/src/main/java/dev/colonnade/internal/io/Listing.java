package dev.colonnade.internal.io;

import dev.colonnade.internal.io.FileSystem.Entry;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/// The files that a location names, on any file system: a file, every file under a folder, or the matches of a glob.
///
/// @param files sorted by path
/// @param root what their names start with, or nothing for a glob
/// @param success the `_SUCCESS` file of a folder that has one
public record Listing(List<Input> files, String root, Optional<Input> success) {
    /// The file that marks a folder as a job's complete output.
    public static final String SUCCESS = "_SUCCESS";

    private static final String ANY_FOLDERS = "**";

    /// At least one file.
    static Listing of(Location location) {
        return of(location, false);
    }

    /// The same, but none for a folder that a dataset without partitions was saved to.
    public static Listing ofSaved(Location location) {
        return of(location, true);
    }

    private static Listing of(Location location, boolean maybeSaved) {
        if (location.text().isEmpty()) {
            throw new InputException("The location is empty. Name a file, a folder or a glob.");
        }
        try {
            Entry entry = location.files().entry(location.text());
            return entry.exists() ? under(entry, maybeSaved) : matching(entry, Glob.hasWildcard(location.text()));
        } catch (IOException e) {
            throw InputException.unreadable(location.text(), e);
        } catch (InvalidPathException e) {
            throw new InputException("Cannot read " + location + ": " + e.getReason() + ".", e);
        } catch (PatternSyntaxException e) {
            throw new InputException(location + " is neither a path nor a glob: " + e.getDescription() + ".", e);
        }
    }

    private static Listing under(Entry entry, boolean maybeSaved) throws IOException {
        var search = new Search();
        search.addAll(entry);
        Entry success = entry.child(SUCCESS);
        boolean isSaved = maybeSaved && entry.isFolder() && success.exists() && !success.isFolder();
        if (search.found.isEmpty() && !isSaved) {
            throw new InputException(
                    "The folder " + entry.path() + " holds no files, except any whose names start with . or _.");
        }
        return new Listing(search.files(), entry.path(), isSaved ? Optional.of(success.input()) : Optional.empty());
    }

    /// Starts from the nearest folder that exists, since those above it may be closed to the user.
    private static Listing matching(Entry glob, boolean hasWildcard) throws IOException {
        if (!hasWildcard) {
            throw new InputException("There is no file or folder " + glob.absolutePath() + ".");
        }
        List<String> segments = new ArrayList<>();
        Entry start = glob;
        for (; start != null && !start.exists(); start = start.parent()) {
            segments.addAll(0, segments(start.name()));
        }
        var search = new Search();
        if (start != null) {
            search.addMatches(start, segments);
        }
        if (search.found.isEmpty()) {
            throw new InputException("No file matches " + glob.absolutePath() + ".");
        }
        return new Listing(search.files(), "", Optional.empty());
    }

    /// Spells `**.csv` out as `**` and `*.csv`.
    private static List<String> segments(String name) {
        if (name.equals(ANY_FOLDERS)) {
            return List.of(name);
        }
        String single = name.replace(ANY_FOLDERS, "*");
        return name.startsWith(ANY_FOLDERS) ? List.of(ANY_FOLDERS, single) : List.of(single);
    }

    /// Writers leave `_SUCCESS` and `.part-0.crc` beside their data. A folder named `_key=value` is data.
    private static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
    }

    private static final class Search {
        private final Map<String, Input> found = new TreeMap<>();

        List<Input> files() {
            return List.copyOf(found.values());
        }

        void addAll(Entry entry) throws IOException {
            if (entry.isFolder()) {
                for (Entry child : visibleChildren(entry)) {
                    addAll(child);
                }
            } else {
                found.put(entry.path(), entry.input());
            }
        }

        void addMatches(Entry entry, List<String> segments) throws IOException {
            if (segments.isEmpty()) {
                addAll(entry);
            } else if (entry.isFolder()) {
                addMatches(entry, segments.getFirst(), segments);
            }
        }

        private void addMatches(Entry folder, String segment, List<String> segments) throws IOException {
            List<String> rest = segments.subList(1, segments.size());
            Entry literal = folder.child(segment);
            if (segment.equals(ANY_FOLDERS)) {
                addMatches(folder, rest);
                for (Entry child : visibleChildren(folder)) {
                    addMatches(child, segments);
                }
            } else if (literal.exists()) {
                addMatches(literal, rest);
            } else if (Glob.hasWildcard(segment)) {
                Pattern glob = Glob.compile(segment);
                for (Entry child : folder.children()) {
                    if ((isHidden(segment) || !isHidden(child.name()))
                            && glob.matcher(child.name()).matches()) {
                        addMatches(child, rest);
                    }
                }
            }
        }

        private static List<Entry> visibleChildren(Entry folder) throws IOException {
            List<Entry> children = folder.children().stream()
                    .filter(child -> !isHidden(child.name()))
                    .toList();
            for (Entry child : children) {
                // A link to an ancestor would multiply the rows.
                if (child.leadsBackTo(folder)) {
                    throw new FileSystemLoopException(child.path());
                }
            }
            return children;
        }
    }
}
