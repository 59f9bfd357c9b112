package dev.colonnade.internal.io.output;

import dev.colonnade.internal.io.Listing;
import dev.colonnade.internal.memory.Scope;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A folder or a file on this machine, which is written in a [Staging] and renamed into place.
public final class LocalOutput implements Output {
    /// How often to start again when another job's cleaning takes away a folder that was just made.
    private static final int MOST_STARTS = 10;

    private final Destination destination;
    private final boolean isOneFile;
    private final Disk disk;
    private final Deque<Path> createdParents = new ArrayDeque<>();
    private @Nullable Staging staging;

    private LocalOutput(Destination destination, boolean isOneFile, Disk disk) {
        this.isOneFile = isOneFile;
        this.destination = destination;
        this.disk = disk;
    }

    public static Output start(String location, boolean replace, boolean isOneFile) {
        return start(location, replace, isOneFile, new Disk());
    }

    static Output start(String location, boolean replace, boolean isOneFile, Disk disk) {
        try (var scope = new Scope()) {
            var output = scope.add(new LocalOutput(Destination.of(location, replace), isOneFile, disk));
            output.prepare();
            return scope.handOver(output);
        } catch (IOException e) {
            throw new OutputException(location, e);
        }
    }

    private void prepare() throws IOException {
        requireAvailable();
        for (int start = 0; staging == null && start < MOST_STARTS; start++) {
            staging = tryStaging();
        }
        if (staging == null) {
            throw new OutputException(
                    destination.location(),
                    "no folder can be created in " + destination.parent() + ". Choose another path.");
        }
        staging.clearLeftovers();
        // That may have brought back an old output.
        requireAvailable();
        disk.createFolder(staging.work());
        if (!isOneFile) {
            disk.createFolder(staging.output());
        }
    }

    private void requireAvailable() throws IOException {
        destination.requireAvailable();
        if (isOneFile && Files.isDirectory(destination.path())) {
            throw OutputException.folderInPlaceOfFile(destination.location());
        }
    }

    private @Nullable Staging tryStaging() throws IOException {
        try {
            createParent(destination.parent());
            return Staging.create(destination, disk);
        } catch (NoSuchFileException _) {
            return null;
        }
    }

    private void createParent(Path folder) throws IOException {
        Path above = folder.getParent();
        if (above == null || Files.isDirectory(folder)) {
            return;
        }
        createParent(above);
        try {
            disk.createFolder(folder);
            createdParents.push(folder);
            disk.force(above);
        } catch (FileAlreadyExistsException _) {
            if (Disk.isTaken(folder) && !Files.isDirectory(folder)) {
                throw new OutputException(destination.location(), folder + " is not a folder. Choose another path.");
            }
        }
    }

    private Staging staging() {
        if (staging == null) {
            throw new IllegalStateException("The output has been committed or closed");
        }
        return staging;
    }

    @Override
    public Parts parts() {
        return new LocalParts(destination.location(), staging().work().toString());
    }

    @Override
    public void commit(List<Written> accepted, String receipt) {
        Path output = staging().output();
        try {
            if (isOneFile) {
                joinParts(accepted, output);
            } else {
                for (Written part : accepted) {
                    disk.rename(attempt(part), output.resolve(part.name()));
                }
                Files.writeString(
                        output.resolve(Listing.SUCCESS),
                        receipt,
                        StandardOpenOption.CREATE_NEW,
                        StandardOpenOption.DSYNC);
                disk.force(output);
            }
            moveIn(output);
            createdParents.clear();
            disk.force(destination.parent());
        } catch (IOException e) {
            throw new OutputException(destination.location(), e);
        } finally {
            close();
        }
    }

    private Path attempt(Written part) {
        return staging().work().resolve(part.attempt());
    }

    /// Appends the other parts to the first, and removes each, so that the disk never holds everything twice.
    private void joinParts(List<Written> accepted, Path output) throws IOException {
        Deque<Path> parts = new ArrayDeque<>();
        Written.inOrder(accepted).forEach(part -> parts.add(attempt(part)));
        if (!parts.isEmpty()) {
            disk.rename(parts.pop(), output);
        }
        try (var file = FileChannel.open(output, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            for (Path part : parts) {
                Files.copy(part, Channels.newOutputStream(file));
                disk.delete(part);
            }
            file.force(true);
        }
    }

    private void moveIn(Path output) throws IOException {
        try {
            disk.rename(output, destination.path());
        } catch (IOException e) {
            if (!Disk.isTaken(destination.path())) {
                throw e;
            }
            requireAvailable();
            staging().replace();
        }
    }

    @Override
    public void close() {
        if (staging != null) {
            staging.close();
            staging = null;
        }
        while (!createdParents.isEmpty()) {
            Staging.removeIfEmpty(createdParents.pop());
        }
    }
}
