package dev.colonnade.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// What takes a JVM of its own.
@Timeout(120)
class ProcessTest {
    @TempDir
    Path folder;

    private Process process;

    private void start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(
                List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(arguments));
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
    }

    private String output() throws IOException {
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    @AfterEach
    void stop() {
        process.destroyForcibly();
    }

    @Test
    void aSignalLeavesNoPartialOutput() throws Exception {
        Path input = Files.write(
                folder.resolve("in.csv"),
                IntStream.range(0, 5_000).mapToObj(Integer::toString).toList());
        start(
                "query",
                "SELECT * FROM 'IN' a, 'IN' b, 'IN' c".replace("IN", input.toString()),
                "-o",
                folder + "/out.csv");
        while (process.isAlive() && folder.toFile().list().length == 1) {
            Thread.sleep(10);
        }

        process.toHandle().destroy();

        assertThat(output()).doesNotContain("colonnade");
        assertThat(process.waitFor()).isNotZero();
        assertThat(folder.toFile().list()).containsExactly("in.csv");
    }

    @Test
    void theShellHasAContextInWhichLambdasCompile() throws Exception {
        start("shell", "--threads", "3");
        try (OutputStream keys = process.getOutputStream()) {
            keys.write("""
                    record Square(long side) {}
                    long even = ctx.range(0, 10).map(n -> new Square(n)).filter(s -> s.side() % 2 == 0).count();
                    System.out.println("even " + even + " " + ctx.lastJob().fallbacks() + " " + ctx.defaultParallelism());
                    System.out.println(sql("SELECT 6 AS a").select(col("a").times(7)).collect());
                    /exit
                    """.getBytes(UTF_8));
        }

        assertThat(output()).contains("even 5 [] 3", "[[42]]");
        assertThat(process.waitFor()).isZero();
    }
}
