package dev.colonnade.internal.io.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.colonnade.internal.memory.Resource;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/// The hidden folder beside a destination in which one job writes. Whoever holds its lock may remove it.
///
/// ```
/// .colonnade-DESTINATION-PROCESS-RANDOM/    private to the user
///   lock          held until the job ends, and let go by the system if it is killed
///   work/         attempts at parts
///     new/        the output, with ordinary permissions; after an exchange, what it replaced
///     old/        what is being replaced, where there is no exchange
///   trash/        work/ while it is being removed
/// ```
final class Staging implements Resource {
    private static final System.Logger LOG = System.getLogger(Staging.class.getName());

    /// Tells this process from others, even from an earlier one with the same id, as in a container.
    private static final String PROCESS = ProcessHandle.current().pid() + "."
            + ProcessHandle.current()
                    .info()
                    .startInstant()
                    .orElse(Instant.EPOCH)
                    .toEpochMilli() + "-";

    private final Destination destination;
    private final Path root;
    private final FileChannel lock;
    private final Disk disk;

    private Staging(Destination destination, Path root, FileChannel lock, Disk disk) {
        this.destination = destination;
        this.root = root;
        this.lock = lock;
        this.disk = disk;
    }

    /// Returns null if another job took the folder for a leftover before it was locked.
    static @Nullable Staging create(Destination destination, Disk disk) throws IOException {
        String random = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        Path root = destination.parent().resolve(prefix(destination) + PROCESS + random);
        disk.createPrivateFolder(root);
        try {
            return claim(destination, root, disk);
        } catch (IOException e) {
            disk.deleteTree(root);
            throw e;
        }
    }

    /// A hash stands for the destination's name, which may itself be as long as a name can be.
    private static String prefix(Destination destination) {
        var hash = UUID.nameUUIDFromBytes(
                destination.path().getFileName().toString().getBytes(UTF_8));
        return ".colonnade-" + HexFormat.of().toHexDigits(hash.getLeastSignificantBits()) + "-";
    }

    /// Returns null if someone else holds the folder, or has removed it.
    private static @Nullable Staging claim(Destination destination, Path root, Disk disk) throws IOException {
        Path file = root.resolve("lock");
        FileChannel lock = null;
        Staging claimed = null;
        try {
            lock = FileChannel.open(file, CREATE, WRITE);
            if (lock.tryLock() != null && Files.exists(file)) {
                claimed = new Staging(destination, root, lock, disk);
            }
            return claimed;
        } catch (NoSuchFileException | OverlappingFileLockException _) {
            return null;
        } finally {
            if (lock != null && claimed == null) {
                lock.close();
            }
        }
    }

    /// Removes what killed jobs of this user left of the same destination.
    void clearLeftovers() throws IOException {
        String prefix = prefix(destination);
        // POSIX drops a process's lock when any of its channels to the file closes. So this process never looks at
        // its own locks, and its threads take turns at the others'.
        synchronized (Staging.class) {
            try (DirectoryStream<Path> siblings = Files.newDirectoryStream(destination.parent())) {
                for (Path sibling : siblings) {
                    String name = sibling.getFileName().toString();
                    if (name.startsWith(prefix) && !name.startsWith(prefix + PROCESS) && hasSameOwner(sibling)) {
                        Staging leftover = claim(destination, sibling, disk);
                        if (leftover != null) {
                            leftover.close();
                        }
                    }
                }
            }
        }
    }

    private boolean hasSameOwner(Path sibling) throws IOException {
        try {
            return Files.isDirectory(sibling, NOFOLLOW_LINKS)
                    && Files.getOwner(sibling, NOFOLLOW_LINKS).equals(Files.getOwner(root));
        } catch (NoSuchFileException _) {
            return false;
        }
    }

    Path work() {
        return root.resolve("work");
    }

    Path output() {
        return work().resolve("new");
    }

    private Path old() {
        return work().resolve("old");
    }

    /// Puts the output in the place of what is at the destination.
    void replace() throws IOException {
        Path target = destination.path();
        if (!disk.exchange(output(), target)) {
            // The way to the old output must be on the disk before that moves.
            for (Path folder : List.of(work(), root, destination.parent())) {
                disk.force(folder);
            }
            disk.rename(target, old());
            disk.rename(output(), target);
        }
    }

    /// Undoes a [#replace] that stopped between its two renames.
    private void restore() throws IOException {
        if (Disk.isTaken(old()) && Disk.isTaken(output()) && !Disk.isTaken(destination.path())) {
            disk.rename(old(), destination.path());
            disk.force(destination.parent());
        }
    }

    /// Never throws, since the job's outcome is settled. What it cannot remove, a later job tries again.
    @Override
    public void close() {
        try (lock) {
            restore();
            Path trash = root.resolve("trash");
            if (Disk.isTaken(work())) {
                // Tasks that still run lose their way at once, rather than add files behind the removal.
                disk.rename(work(), trash);
            }
            disk.deleteTree(trash);
            disk.delete(root.resolve("lock"));
        } catch (IOException e) {
            LOG.log(System.Logger.Level.WARNING, "Cannot remove {0}: {1}", root, e);
            return;
        }
        removeIfEmpty(root);
    }

    static boolean removeIfEmpty(Path folder) {
        return folder.toFile().delete();
    }
}
