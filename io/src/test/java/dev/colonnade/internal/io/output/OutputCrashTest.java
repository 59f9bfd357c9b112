package dev.colonnade.internal.io.output;

import static dev.colonnade.internal.io.Location.local;
import static dev.colonnade.internal.io.output.Jobs.NEW;
import static dev.colonnade.internal.io.output.Jobs.OLD;
import static dev.colonnade.internal.io.output.Jobs.content;
import static dev.colonnade.internal.io.output.Jobs.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.io.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.logging.Logger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs({OS.LINUX, OS.MAC})
class OutputCrashTest {
    @TempDir
    Path folder;

    /// What cannot be removed is logged, and these tests cause that on purpose.
    private final Logger log = Logger.getLogger(Staging.class.getName());

    @BeforeEach
    void silenceWarnings() {
        log.setUseParentHandlers(false);
    }

    private static Path target(Path folder, boolean exchanges, int step) {
        return folder.resolve(exchanges + "-" + step).resolve("out");
    }

    /// Brings one replacement to a halt before each step, so that a single kill interrupts them all.
    static final class Halting {
        public static void main(String[] args) {
            Path folder = Path.of(args[0]);
            var halted = new Semaphore(0);
            for (boolean exchanges : List.of(true, false)) {
                int steps = SteppedDisk.operations(folder.resolve("counted"), exchanges)
                        .size();
                for (int step = 0; step < steps; step++) {
                    int last = step;
                    Path path = target(folder, exchanges, last);
                    Jobs.writeOld(path);
                    var disk = new SteppedDisk(exchanges, (reached, _) -> {
                        if (reached == last) {
                            halted.release();
                            new Semaphore(0).acquireUninterruptibly();
                        }
                    });
                    Thread.ofPlatform().start(() -> Jobs.writeNew(path, disk));
                    halted.acquireUninterruptibly();
                }
            }
            System.out.println("halted");
        }
    }

    @Test
    void aKillAtAnyStepLeavesTheOldOrTheNew() throws Exception {
        Process job = ChildJvm.start(Halting.class, folder);
        try {
            assertThat(job.inputReader().readLine()).isEqualTo("halted");
            Path running = target(folder, true, 2);
            Jobs.writeOld(running);
            assertThat(names(running.getParent()))
                    .as("a running job's folder stays")
                    .hasSize(2);
        } finally {
            job.destroyForcibly().waitFor();
        }
        assertThat(job.exitValue()).isEqualTo(128 + 9);
        assertThat(outcomes(true)).matches("o+n+");
        assertThat(outcomes(false)).matches("o+-n+");
    }

    /// For each step, whether the kill left the old output, the new one, or none until the next job started.
    private String outcomes(boolean exchanges) throws IOException {
        var outcomes = new StringBuilder();
        for (int step = 0; Files.exists(target(folder, exchanges, step).getParent()); step++) {
            Path path = target(folder, exchanges, step);
            Map<String, String> left = content(path);
            assertThat(names(path.getParent())).anyMatch(name -> name.startsWith(".colonnade-"));
            if (left.isEmpty()) {
                assertThatThrownBy(() -> Output.folder(local(path.toString()), false))
                        .hasMessageContaining("already exists");
            } else {
                assertThat(left).isIn(OLD, NEW);
                Output.folder(local(path.toString()), true).close();
            }
            assertThat(content(path)).isEqualTo(left.isEmpty() ? OLD : left);
            assertThat(names(path.getParent())).containsExactly("out");
            outcomes.append(left.isEmpty() ? '-' : left.equals(OLD) ? 'o' : 'n');
        }
        return outcomes.toString();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFailureAtAnyStepLeavesTheOldOrTheNew(boolean exchanges) throws IOException {
        int steps = SteppedDisk.operations(folder.resolve("counted"), exchanges).size();
        int failures = 0;
        for (int step = 0; step < steps; step++) {
            int failing = step;
            Path path = target(folder, exchanges, step);
            Jobs.writeOld(path);
            try {
                Jobs.writeNew(path, new SteppedDisk(exchanges, (reached, _) -> {
                    if (reached == failing) {
                        throw new IOException("Input/output error");
                    }
                }));
                assertThat(content(path)).isEqualTo(NEW);
            } catch (OutputException e) {
                failures++;
                assertThat(e).hasMessageContainingAll(path.toString(), "Input/output error");
                assertThat(content(path)).isIn(OLD, NEW);
                assertThat(names(path.getParent())).containsExactly("out");
            }
        }
        assertThat(failures).isGreaterThan(3);
    }

    @Test
    void theNewOutputIsOnTheDiskBeforeTheOldOneGoes() {
        List<String> operations = SteppedDisk.operations(folder.resolve("parent/out"), true);
        assertThat(operations.subList(0, operations.indexOf("delete")))
                .containsSubsequence("force new", "exchange", "force parent")
                .doesNotContain("rename out");
    }

    static final class Replacing {
        public static void main(String[] args) {
            Jobs.writeOld(Path.of(args[0], "data", "out"));
        }
    }

    @Test
    void aSecondJobInThisProcessDoesNotUnlockTheFirst() throws Exception {
        Path path = folder.resolve("data/out");
        try (Output first = Output.folder(local(path.toString()), true)) {
            Jobs.writeOld(path);
            ChildJvm.run(Replacing.class, folder);
            Jobs.complete(first, "x", "y");
        }
        assertThat(content(path)).isEqualTo(NEW);
    }

    static final class Overflowing {
        public static void main(String[] args) throws IOException {
            try (Output output = Output.folder(local(args[0] + "/data/out"), true);
                    Part part = output.parts().create(0, "")) {
                try {
                    part.stream().write(new byte[1 << 20]);
                } catch (OutputException _) {
                    System.out.println("ignored");
                }
                part.commit();
            } catch (OutputException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    @Test
    void aPartThatRanOutOfRoomIsNeverCommitted() throws Exception {
        Path path = folder.resolve("data/out");
        Jobs.writeOld(path);
        List<String> lines = ChildJvm.run(Overflowing.class, folder, "sh", "-c", "ulimit -f 64; exec \"$@\"", "sh");
        assertThat(lines).hasSize(2).startsWith("ignored");
        assertThat(lines.getLast())
                .startsWith("Cannot write " + path + ": ")
                .contains("room")
                .doesNotContain(".colonnade");
        assertThat(content(path)).isEqualTo(OLD);
        assertThat(names(path.getParent())).containsExactly("out");
    }
}
