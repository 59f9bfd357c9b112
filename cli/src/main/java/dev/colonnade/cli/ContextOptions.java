package dev.colonnade.cli;

import dev.colonnade.Colonnade;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/// The flags that set up a context.
final class ContextOptions {
    private static final String PREFIX = "colonnade.shell.";

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Counts.Positive.class,
            description = "How many tasks run at once. The default is every core.")
    private @Nullable Integer threads;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            converter = Size.class,
            description =
                    "The memory to use before spilling to disk, such as 512m or 4g. The default is half of the machine's.")
    private @Nullable Long memory;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            converter = Page.class,
            description = "Writes an HTML page that shows how the work ran.")
    private @Nullable Path report;

    /// The JVM flags from which [#fromProperties] gets these options back.
    Stream<String> asProperties() {
        return Stream.of(property("threads", threads), property("memory", memory), property("report", report))
                .flatMap(Optional::stream);
    }

    private static Optional<String> property(String name, @Nullable Object value) {
        return Optional.ofNullable(value).map(given -> "-D" + PREFIX + name + "=" + given);
    }

    static ContextOptions fromProperties() {
        var options = new ContextOptions();
        String report = System.getProperty(PREFIX + "report");
        options.threads = Integer.getInteger(PREFIX + "threads");
        options.memory = Long.getLong(PREFIX + "memory");
        options.report = report == null ? null : Path.of(report);
        return options;
    }

    Colonnade open() {
        Colonnade.Builder builder = Colonnade.builder();
        if (threads != null) {
            builder.threads(threads);
        }
        if (memory != null) {
            builder.memoryLimit(memory);
        }
        if (report != null) {
            builder.report(report);
        }
        return builder.build();
    }

    static final class Size implements ITypeConverter<Long> {
        private static final Pattern FORM = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) ?([kmgt])(?:i?b)?");

        @Override
        public Long convert(String text) {
            Matcher size = FORM.matcher(text.toLowerCase(Locale.ROOT));
            long bytes = size.matches()
                    ? (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * ("kmgt".indexOf(size.group(2)) + 1))
                    : 0;
            if (bytes == 0) {
                throw new TypeConversionException("'" + text + "' is not a size such as 512m or 4g");
            }
            return bytes;
        }
    }

    /// The page replaces any file of its name, so a slip such as `--report data.csv` must not get that far.
    static final class Page implements ITypeConverter<Path> {
        @Override
        public Path convert(String text) {
            if (!text.matches("(?i).*\\.html?")) {
                throw new TypeConversionException("'" + text + "' does not end in .html");
            }
            return Path.of(text);
        }
    }
}
