package dev.colonnade.internal.io;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Another JVM, for what a test cannot do to its own.
public final class ChildJvm {
    private ChildJvm() {}

    /// Runs `main` in a new JVM, whose command line follows `launcher`. Its working directory is `work/here` and its
    /// home is `users/me`, both under `folder`, which is also its argument.
    public static Process start(Class<?> main, Path folder, String... launcher) throws IOException {
        List<String> command = new ArrayList<>(List.of(launcher));
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "--enable-native-access=ALL-UNNAMED",
                "-Duser.home=" + Files.createDirectories(folder.resolve("users/me")),
                "-cp",
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(entry -> Path.of(entry).toAbsolutePath().toString())
                        .collect(joining(File.pathSeparator)),
                main.getName(),
                folder.toString()));
        return new ProcessBuilder(command)
                .directory(Files.createDirectories(folder.resolve("work/here")).toFile())
                .redirectErrorStream(true)
                .start();
    }

    public static List<String> run(Class<?> main, Path folder, String... launcher)
            throws IOException, InterruptedException {
        Process process = start(main, folder, launcher);
        List<String> lines = process.inputReader().readAllLines();
        assertThat(process.waitFor()).as("%s", lines).isZero();
        return lines;
    }
}
