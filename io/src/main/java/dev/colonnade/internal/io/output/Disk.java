package dev.colonnade.internal.io.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;

/// The steps by which an output changes the file system. Tests override them, to fail or die at each in turn.
class Disk {
    private static final boolean POSIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

    /// Whether there is anything at the path, even a broken link.
    static boolean isTaken(Path path) {
        return Files.exists(path, NOFOLLOW_LINKS);
    }

    void createFolder(Path folder) throws IOException {
        Files.createDirectory(folder);
    }

    void createPrivateFolder(Path folder) throws IOException {
        if (POSIX) {
            Files.createDirectory(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } else {
            Files.createDirectory(folder);
        }
    }

    /// Fails if `target` is taken.
    void rename(Path source, Path target) throws IOException {
        Files.move(source, target);
    }

    /// Swaps two paths in one step. Returns false, having changed nothing, where that cannot be done.
    boolean exchange(Path first, Path second) throws IOException {
        return AtomicExchange.swap(first, second);
    }

    /// Makes a folder's entries outlast a power cut. Windows has no call for that.
    void force(Path folder) throws IOException {
        if (POSIX) {
            try (var channel = FileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }

    /// Removes a file, a link or an empty folder.
    void delete(Path path) throws IOException {
        Files.deleteIfExists(path);
    }

    /// Follows no link.
    final void deleteTree(Path root) throws IOException {
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                delete(file);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                return isTaken(file) ? super.visitFileFailed(file, failure) : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure) throws IOException {
                delete(folder);
                return super.postVisitDirectory(folder, failure);
            }
        });
    }
}
