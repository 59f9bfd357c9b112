package dev.colonnade.cli;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import jdk.jshell.tool.JavaShellToolBuilder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/// Starts JShell. Snippets run in a second JVM, since only there can the bytecode of their lambdas be read.
@Command(name = "shell", description = "Starts JShell with a context, ctx, and the imports ready.")
final class ShellCommand implements Callable<Integer> {
    private static final String STARTUP = """
            import dev.colonnade.*;
            import dev.colonnade.ml.*;
            import static dev.colonnade.Col.*;
            import java.math.*;
            import java.nio.file.*;
            import java.time.*;
            import java.util.*;
            import java.util.stream.*;
            Colonnade ctx = dev.colonnade.cli.Shell.open();
            Table sql(String query) { return new dev.colonnade.cli.sql.Sql(ctx, ctx::read).query(query); }
            """;

    /// What the manifest does for this JVM.
    private static final List<String> JVM_FLAGS = List.of(
            "--enable-native-access=ALL-UNNAMED",
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "--add-exports=java.base/jdk.internal.module=ALL-UNNAMED");

    @Mixin
    private ContextOptions contextOptions = new ContextOptions();

    @Override
    public Integer call() throws Exception {
        Path startup = Files.createTempFile("colonnade", ".jsh");
        try {
            Files.writeString(startup, STARTUP);
            return JavaShellToolBuilder.builder().persistence(new HashMap<>()).start(arguments(startup));
        } finally {
            Files.delete(startup);
        }
    }

    private String[] arguments(Path startup) {
        String classPath = System.getProperty("java.class.path");
        Stream<String> inherited = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> !flag.startsWith("-XX:AOTCache"));
        Stream<String> jvmFlags = Stream.of(inherited, JVM_FLAGS.stream(), contextOptions.asProperties())
                .flatMap(flags -> flags);
        return Stream.concat(
                        Stream.of("--class-path", classPath, "--startup", startup.toString()),
                        jvmFlags.map(flag -> "-R" + flag))
                .toArray(String[]::new);
    }
}
