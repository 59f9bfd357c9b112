package dev.colonnade.internal.io.output;

import static dev.colonnade.internal.io.Location.local;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// What the tests of output do, here and in the JVMs that they start.
final class Jobs {
    static final Map<String, String> OLD =
            Map.of("_SUCCESS", "", "part-00000", "a", "part-00001", "b", "part-00002", "c");
    static final Map<String, String> NEW = Map.of("_SUCCESS", "", "part-00000", "x", "part-00001", "y");

    private Jobs() {}

    static void writeOld(Path path) {
        complete(Output.folder(local(path.toString()), true), "a", "b", "c");
    }

    static void writeNew(Path path, Disk disk) {
        complete(LocalOutput.start(path.toString(), true, false, disk), "x", "y");
    }

    static void complete(Output output, String... parts) {
        try (output) {
            List<Written> written = new ArrayList<>();
            for (int partition = 0; partition < parts.length; partition++) {
                written.add(writePart(output.parts(), partition, parts[partition]));
            }
            output.commit(written, "");
        }
    }

    static Written writePart(Parts parts, int partition, String text) {
        try (Part part = parts.create(partition, "")) {
            part.stream().write(text.getBytes(UTF_8));
            return part.commit();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> names(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
        }
    }

    /// The text of each file by name, or nothing if there is no folder.
    static Map<String, String> content(Path folder) throws IOException {
        Map<String, String> content = new HashMap<>();
        for (String name : Files.exists(folder) ? names(folder) : List.<String>of()) {
            content.put(name, Files.readString(folder.resolve(name)));
        }
        return content;
    }
}
