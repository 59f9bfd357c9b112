package dev.colonnade.internal.spill;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/// Real files. Unix unlinks each as it is opened, so even a killed process leaves none behind.
record FolderDisk(Path folder) implements Disk {
    @Override
    public DiskFile create() {
        Path path = folder.resolve(
                "colonnade-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".spill");
        try {
            Files.createDirectories(folder);
            return new ChannelFile(
                    FileChannel.open(path, Set.of(CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE), ownerOnly()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private FileAttribute<?>[] ownerOnly() {
        return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                }
                : new FileAttribute<?>[0];
    }

    @Override
    public String toString() {
        return folder.toString();
    }

    private interface Transfer {
        int at(ByteBuffer bytes, long position) throws IOException;
    }

    private record ChannelFile(FileChannel channel) implements DiskFile {
        @Override
        public void write(long position, ByteBuffer bytes) throws IOException {
            transferAll(channel::write, position, bytes);
        }

        @Override
        public void read(long position, ByteBuffer target) throws IOException {
            transferAll(channel::read, position, target);
        }

        /// A channel closes for all its users if a thread enters it interrupted, so the flag is put aside meanwhile.
        private static void transferAll(Transfer transfer, long position, ByteBuffer bytes) throws IOException {
            long origin = position - bytes.position();
            boolean interrupted = Thread.interrupted();
            try {
                while (bytes.hasRemaining()) {
                    if (transfer.at(bytes, origin + bytes.position()) < 0) {
                        throw new EOFException("the file ends too early");
                    }
                }
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }

        @Override
        public void close() {
            try {
                channel.close();
            } catch (IOException _) {
                // What a file may report late, such as a failed write, no longer matters: its bytes are discarded.
            }
        }
    }
}
