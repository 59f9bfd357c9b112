package dev.colonnade.internal.io.output;

import static dev.colonnade.internal.io.Location.local;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileOutputTest {
    @TempDir
    Path folder;

    private static Written write(Output output, int partition) throws IOException {
        try (Part part = output.parts().create(partition, ".csv")) {
            part.stream().write((partition + ";").getBytes(UTF_8));
            return part.commit();
        }
    }

    @Test
    void partsAreJoinedInPartitionOrderAndShowOnlyAtTheCommit() throws IOException {
        Path file = Files.writeString(folder.resolve("out.csv"), "old");
        try (Output output = Output.file(local(file.toString()), true)) {
            List<Written> parts = List.of(write(output, 100_000), write(output, 2), write(output, 10));
            assertThat(file).hasContent("old");
            output.commit(parts, "");
        }
        assertThat(file).hasContent("2;10;100000;");
        assertThat(folder.toFile().list()).containsExactly("out.csv");
    }

    @Test
    void withoutACommitNothingIsLeft() throws IOException {
        try (Output output = Output.file(local(folder + "/new/out.csv"), false)) {
            write(output, 0);
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFileGivesWayOnlyOnRequestAndAFolderNever() throws IOException {
        Path file = folder.resolve("out.csv");
        try (Output output = Output.file(local(file.toString()), false)) {
            Written part = write(output, 0);
            Files.writeString(file, "theirs");
            assertThatThrownBy(() -> output.commit(List.of(part), "")).hasMessageContaining("already exists");
        }
        assertThat(file).hasContent("theirs");
        assertThatThrownBy(() -> Output.file(local(folder.toString()), true)).hasMessageContaining("it is a folder");
    }
}
