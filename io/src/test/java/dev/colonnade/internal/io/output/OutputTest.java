package dev.colonnade.internal.io.output;

import static dev.colonnade.internal.io.Location.local;
import static dev.colonnade.internal.io.output.Jobs.NEW;
import static dev.colonnade.internal.io.output.Jobs.OLD;
import static dev.colonnade.internal.io.output.Jobs.content;
import static dev.colonnade.internal.io.output.Jobs.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.ChildJvm;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.io.ReaderTestBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutputTest extends ReaderTestBase {
    private static void assertNotWritten(Object location, boolean replace, String... parts) {
        assertThatThrownBy(
                        () -> Output.folder(local(location.toString()), replace).close())
                .isInstanceOf(OutputException.class)
                .hasMessageContaining(location.toString())
                .hasMessageContainingAll(parts);
    }

    private List<Object> lines(Path path) {
        return read(FileTable.text(local(path.toString())), required("line", DataType.STRING)).stream()
                .map(List::getFirst)
                .toList();
    }

    @Test
    void nothingShowsBeforeTheCommit() throws Exception {
        Path path = folder.resolve("a/b/out");
        try (Output output = Output.folder(local(path.toString()), false)) {
            Parts parts = copyThroughBytes(output.parts());
            List<Written> written = List.of(Jobs.writePart(parts, 1, "y"), Jobs.writePart(parts, 0, "x"));
            assertThat(path).doesNotExist();
            assertRefused(() -> lines(folder), "holds no files");
            output.commit(written, "");
        }
        assertThat(content(path)).isEqualTo(NEW);
        assertThat(names(path.getParent())).containsExactly("out");
    }

    @Test
    void closingWithoutACommitRemovesAllThatWasMade() throws IOException {
        Output output = Output.folder(local(folder.resolve("a/b/out").toString()), false);
        Parts parts = output.parts();
        Jobs.writePart(parts, 0, "x");
        try (Part late = parts.create(1, "")) {
            output.close();
            late.commit();
        }
        assertThatThrownBy(() -> parts.create(2, "")).isInstanceOf(OutputException.class);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void onlyAcceptedAttemptsCount() throws IOException {
        Path path = folder.resolve("out");
        try (Output output = Output.folder(local(path.toString()), false);
                Part straggler = output.parts().create(0, "")) {
            straggler.stream().write(new byte[100_000]);
            Jobs.writePart(output.parts(), 0, "first");
            Written accepted = Jobs.writePart(output.parts(), 0, "x");
            Jobs.writePart(output.parts(), 0, "late");
            output.parts().create(0, "").close();
            output.parts().create(7, "").close();
            try (Part part = output.parts().create(1, ".csv")) {
                part.stream().write('y');
                part.stream().close();
                output.commit(List.of(accepted, part.commit()), "");
            }
        }
        assertThat(content(path)).isEqualTo(Map.of("_SUCCESS", "", "part-00000", "x", "part-00001.csv", "y"));
    }

    @Test
    void partsReadBackInOrder() {
        List<Integer> partitions = List.of(0, 9, 10, 20_000, 99_999, 100_000, 999_999, 1_000_000, Integer.MAX_VALUE);
        Path path = folder.resolve("out");
        try (Output output = Output.folder(local(path.toString()), false)) {
            output.commit(
                    partitions.stream()
                            .map(partition -> Jobs.writePart(output.parts(), partition, partition + "\n"))
                            .toList(),
                    "");
        }
        assertThat(lines(path))
                .isEqualTo(partitions.stream().map(String::valueOf).toList());
    }

    @Test
    void emptyPartsAndNoPartsReadBack() {
        Path path = folder.resolve("out");
        Jobs.complete(Output.folder(local(path.toString()), true), "", "a\n", "", "\n", "");
        assertThat(lines(path)).containsExactly("a", "");
        Jobs.complete(Output.folder(local(path.toString()), true), "", "");
        assertThat(lines(path)).isEmpty();
        Jobs.complete(Output.folder(local(path.toString()), true));
        assertThat(lines(path)).isEmpty();
    }

    @Test
    void anExistingPathIsReplacedOnlyOnRequest() throws IOException {
        Path path = Path.of(write("out", "a file"));
        assertNotWritten(path, false, "already exists", "SaveMode.OVERWRITE");
        Jobs.writeOld(path);
        assertNotWritten(path, false, "already exists");
        try (Output output = Output.folder(local(path.toString()), true)) {
            Written first = Jobs.writePart(output.parts(), 0, "x");
            assertThat(lines(path)).containsExactly("a", "b", "c");
            output.commit(List.of(first, Jobs.writePart(output.parts(), 1, "y")), "");
        }
        assertThat(content(path)).isEqualTo(NEW);
        assertThat(names(folder)).containsExactly("out");
    }

    @Test
    void aPathThatAppearsMeanwhileIsLeft() throws IOException {
        Path path = folder.resolve("out");
        Output output = Output.folder(local(path.toString()), false);
        Files.createDirectory(path);
        assertThatThrownBy(() -> Jobs.complete(output, "x"))
                .isInstanceOf(OutputException.class)
                .hasMessageContaining("already exists");
        assertThat(path).isEmptyDirectory();
        assertThat(names(folder)).containsExactly("out");
    }

    @Test
    void jobsThatReplaceOnePathAtOnceDoNotMix() throws IOException {
        Path path = folder.resolve("parent/out");
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            IntStream.range(0, 40)
                    .mapToObj(job -> CompletableFuture.runAsync(
                            job % 2 == 0 ? () -> Jobs.writeOld(path) : () -> Jobs.writeNew(path, new Disk()), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        assertThat(content(path)).isIn(OLD, NEW);
        assertThat(names(path.getParent())).containsExactly("out");
    }

    @Test
    void isPrivateUntilItIsCommitted() throws IOException {
        Path path = folder.resolve("out");
        try (Output output = Output.folder(local(path.toString()), false)) {
            assertThat(Files.getPosixFilePermissions(
                            folder.resolve(names(folder).getFirst())))
                    .isEqualTo(PosixFilePermissions.fromString("rwx------"));
            Jobs.complete(output, "x");
        }
        Path plain = Path.of(write("plain/file", ""));
        assertThat(Files.getPosixFilePermissions(path)).isEqualTo(Files.getPosixFilePermissions(plain.getParent()));
        assertThat(Files.getPosixFilePermissions(path.resolve("part-00000")))
                .isEqualTo(Files.getPosixFilePermissions(plain));
    }

    @Test
    void linksAreFollowedOnlyAboveTheOutput() throws IOException {
        Path kept = folder.resolve("kept");
        Jobs.writeOld(kept);
        Path link = Files.createSymbolicLink(folder.resolve("latest"), kept);
        assertNotWritten(link, true, "is a link to " + kept);
        assertNotWritten(folder.resolve("missing/../latest"), true, "is a link");
        assertNotWritten(
                Files.createSymbolicLink(folder.resolve("broken"), folder.resolve("gone")), false, "already exists");

        Path real = Files.createDirectories(folder.resolve("real/out"));
        Files.createSymbolicLink(real.resolve("inside"), kept);
        Jobs.writeNew(
                Files.createSymbolicLink(folder.resolve("alias"), real.getParent())
                        .resolve("out"),
                new Disk());
        assertThat(content(real)).isEqualTo(NEW);
        assertThat(content(kept)).isEqualTo(OLD);
    }

    static final class Careless {
        public static void main(String[] args) {
            for (String location :
                    List.of(".", "..", "../here/", "missing/..", args[0] + "/users/me", args[0] + "/users")) {
                try {
                    Output.folder(local(location), true).close();
                } catch (OutputException e) {
                    System.out.println(e.getMessage());
                }
            }
            Jobs.writeOld(Path.of("out"));
        }
    }

    @Test
    void theWorkingAndHomeFoldersAreNeverReplaced() throws Exception {
        List<String> lines = ChildJvm.run(Careless.class, folder);
        assertThat(lines).hasSize(6);
        assertThat(lines.subList(0, 4)).allMatch(line -> line.contains("working directory"));
        assertThat(lines.subList(4, 6)).allMatch(line -> line.contains("home folder"));
        assertThat(content(folder.resolve("work/here/out"))).isEqualTo(OLD);
    }

    @Test
    void takesAnyNameButNoOtherLocation() throws IOException {
        String name = "n".repeat(255);
        Jobs.complete(Output.folder(local("file://" + folder + "/" + name + "/"), false), "x", "y");
        assertThat(content(folder.resolve(name))).isEqualTo(NEW);
        assertNotWritten("", true, "empty location");
        assertNotWritten("other://" + folder, true, "only this machine's files", "colonnade-spark");
        assertNotWritten(write("file", "") + "/a/out", true, "file is not a folder");
        assertNotWritten(folder.resolve(name + "n"), true, "too long");
        assertThat(names(folder)).containsExactly("file", name);
    }
}
