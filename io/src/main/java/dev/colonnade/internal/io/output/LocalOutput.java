package dev.colonnade.internal.io.output;

import dev.colonnade.internal.io.LocalFiles;
import dev.colonnade.internal.memory.Scope;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/// A folder on this machine, which is written in a [Staging] and renamed into place.
final class LocalOutput implements Output {
    /// How often to start again when another job's cleaning takes away a folder that was just made.
    private static final int MOST_STARTS = 10;

    private final Destination destination;
    private final Disk disk;
    private final Deque<Path> createdParents = new ArrayDeque<>();
    private @Nullable Staging staging;

    private LocalOutput(Destination destination, Disk disk) {
        this.destination = destination;
        this.disk = disk;
    }

    static Output start(String location, boolean replace, Disk disk) {
        try (var scope = new Scope()) {
            var output = scope.add(new LocalOutput(Destination.of(location, replace), disk));
            output.prepare();
            return scope.handOver(output);
        } catch (IOException e) {
            throw new OutputException(location, e);
        }
    }

    private void prepare() throws IOException {
        destination.requireAvailable();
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
        destination.requireAvailable();
        disk.createFolder(staging.work());
        disk.createFolder(staging.output());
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
        return new LocalParts(
                destination.location(),
                staging().work().toString(),
                staging().output().toString());
    }

    @Override
    public void commit(String receipt) {
        Path output = staging().output();
        try {
            Files.writeString(
                    output.resolve(LocalFiles.SUCCESS),
                    receipt,
                    StandardOpenOption.CREATE_NEW,
                    StandardOpenOption.DSYNC);
            disk.force(output);
            moveIn(output);
            createdParents.clear();
            disk.force(destination.parent());
        } catch (IOException e) {
            throw new OutputException(destination.location(), e);
        } finally {
            close();
        }
    }

    private void moveIn(Path output) throws IOException {
        try {
            disk.rename(output, destination.path());
        } catch (IOException e) {
            if (!Disk.isTaken(destination.path())) {
                throw e;
            }
            destination.requireAvailable();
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
