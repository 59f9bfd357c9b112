package dev.colonnade.internal.io.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileOutputTest {
    @TempDir
    Path folder;

    private static void write(Output output, int partition) throws IOException {
        try (Part part = output.parts().create(partition, ".csv")) {
            part.stream().write((partition + ";").getBytes(UTF_8));
            part.commit();
        }
    }

    @Test
    void partsAreJoinedInPartitionOrderAndShowOnlyAtTheCommit() throws IOException {
        Path file = Files.writeString(folder.resolve("out.csv"), "old");
        try (Output output = Output.file(file.toString(), true)) {
            for (int partition : new int[] {100_000, 2, 10}) {
                write(output, partition);
            }
            assertThat(file).hasContent("old");
            output.commit("");
        }
        assertThat(file).hasContent("2;10;100000;");
        assertThat(folder.toFile().list()).containsExactly("out.csv");
    }

    @Test
    void withoutACommitNothingIsLeft() throws IOException {
        try (Output output = Output.file(folder + "/new/out.csv", false)) {
            write(output, 0);
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFileGivesWayOnlyOnRequestAndAFolderNever() throws IOException {
        Path file = folder.resolve("out.csv");
        try (Output output = Output.file(file.toString(), false)) {
            write(output, 0);
            Files.writeString(file, "theirs");
            assertThatThrownBy(() -> output.commit("")).hasMessageContaining("already exists");
        }
        assertThat(file).hasContent("theirs");
        assertThatThrownBy(() -> Output.file(folder.toString(), true)).hasMessageContaining("it is a folder");
    }
}
