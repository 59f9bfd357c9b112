package dev.colonnade.internal.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.colonnade.internal.column.Batch;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskTest {
    @TempDir
    private Path folder;

    @Test
    void createsTheFolderAndLeavesNothingInIt() throws IOException {
        Path missing = folder.resolve("a/b");
        try (DiskFile file = Disk.in(missing).create()) {
            file.write(2, ByteBuffer.wrap(new byte[] {0, 1, 2, 3}, 1, 3));
            byte[] back = new byte[3];
            file.read(3, ByteBuffer.wrap(back, 1, 2));
            assertThat(back).containsExactly(0, 2, 3);
            assertThatThrownBy(() -> file.read(3, ByteBuffer.wrap(back))).isInstanceOf(EOFException.class);
        }
        assertThat(missing).isEmptyDirectory();
    }

    @Test
    void anOpenFileHasNoNameAndOnlyItsOwnerMayReadIt() throws IOException {
        Path descriptors = Path.of("/proc/self/fd");
        assumeTrue(Files.isDirectory(descriptors), "needs Linux");
        try (DiskFile _ = Disk.in(folder).create();
                Stream<Path> open = Files.list(descriptors)) {
            assertThat(folder).isEmptyDirectory();
            Path descriptor = open.filter(this::leadsIntoTheFolder).findAny().orElseThrow();
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(descriptor)))
                    .isEqualTo("rw-------");
        }
    }

    private boolean leadsIntoTheFolder(Path link) {
        try {
            return Files.readSymbolicLink(link).startsWith(folder.toRealPath());
        } catch (IOException _) {
            return false;
        }
    }

    @Test
    void anInterruptedThreadKeepsItsFlagAndTheFileOpen() throws IOException {
        byte[] back = new byte[1];
        try (DiskFile file = Disk.in(folder).create()) {
            Thread.currentThread().interrupt();
            file.write(0, ByteBuffer.wrap(new byte[] {7}));
            file.read(0, ByteBuffer.wrap(back));
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(back).containsExactly(7);
    }

    @Test
    void aFolderThatCannotBeMadeIsNamedWithTheReason() throws IOException {
        Path taken = Files.createFile(folder.resolve("taken"));
        try (var file = new SpillFile(Disk.in(taken))) {
            assertThatThrownBy(() -> file.write(new Batch(1, List.of()), new int[] {0, 1}))
                    .isInstanceOf(DiskException.class)
                    .hasMessageContainingAll(taken + " (Not a directory)", "tempDir(path)");
        }
    }
}
