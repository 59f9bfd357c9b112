package dev.colonnade.internal.io.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.io.LocalFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// Where output goes, and whether it may.
///
/// @param location as the user wrote it
/// @param path absolute, with the links among its parents resolved
record Destination(String location, Path path, boolean replace) {
    static Destination of(String location, boolean replace) throws IOException {
        if (location.isEmpty()) {
            throw new OutputException("to an empty location", "name a file or a folder.");
        }
        try {
            return new Destination(location, resolve(LocalFiles.path(location).toAbsolutePath()), replace);
        } catch (InvalidPathException e) {
            throw new OutputException(location, e.getReason() + ".");
        }
    }

    /// Resolves as much as exists, except for a link at the very end.
    private static Path resolve(Path path) throws IOException {
        Path existing = Files.isDirectory(path, NOFOLLOW_LINKS) ? path : path.getParent();
        while (existing != null && !Files.exists(existing)) {
            existing = existing.getParent();
        }
        if (existing == null) {
            return path;
        }
        Path resolved = existing.toRealPath();
        for (int index = existing.getNameCount(); index < path.getNameCount(); index++) {
            resolved = resolved.resolve(path.getName(index));
        }
        // Without its dots, the path may run through links that were out of reach.
        return resolved.equals(resolved.normalize()) ? resolved : resolve(resolved.normalize());
    }

    Path parent() {
        return requireNonNull(path.getParent());
    }

    /// @throws OutputException if something is at the path that must stay
    void requireAvailable() throws IOException {
        try {
            // Unlike a test for existence, this fails early for a name that is too long.
            Files.getLastModifiedTime(path, NOFOLLOW_LINKS);
        } catch (NoSuchFileException _) {
            return;
        }
        if (!replace) {
            throw OutputException.taken(location);
        }
        String obstacle = obstacle();
        if (obstacle != null) {
            throw new OutputException(location, "it is not replaced, because it " + obstacle);
        }
    }

    private @Nullable String obstacle() throws IOException {
        if (Files.isSymbolicLink(path)) {
            return "is a link to " + Files.readSymbolicLink(path) + ". Name that path, or remove the link.";
        }
        if (holds(Path.of(""))) {
            return "is or holds the working directory. Name a folder inside it.";
        }
        if (holds(Path.of(System.getProperty("user.home")))) {
            return "is or holds the home folder. Name a folder inside it.";
        }
        if (!Files.isDirectory(path) && !Files.isRegularFile(path)) {
            return "is a device, a pipe or a socket. Choose another path.";
        }
        if (path.getParent() == null || !Files.getFileStore(path).equals(Files.getFileStore(parent()))) {
            return "is the top of a file system. Name a folder inside it.";
        }
        return Files.isWritable(path) ? null : "is write-protected. Change its permissions, or choose another path.";
    }

    private boolean holds(Path folder) throws IOException {
        return Files.exists(folder)
                && (folder.toRealPath().startsWith(path)
                        || folder.toAbsolutePath().startsWith(path));
    }
}
