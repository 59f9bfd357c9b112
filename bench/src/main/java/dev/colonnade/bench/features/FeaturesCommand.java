package dev.colonnade.bench.features;

import dev.colonnade.Colonnade;
import dev.colonnade.bench.Grid;
import dev.colonnade.bench.features.Catalogue.Feature;
import dev.colonnade.bench.features.Harness.Effort;
import dev.colonnade.bench.features.Harness.Measured;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/// Times the chosen features, and lists them with the greatest loss last.
@Command(
        name = "features",
        description = "Times every operator, reader, writer and feature step beside parallel Java streams.",
        sortOptions = false)
public final class FeaturesCommand implements Callable<Integer> {
    private static final int MIN_ROWS = 1000;
    private static final Effort THOROUGH = new Effort(2, 3, Duration.ofMillis(300), Duration.ofSeconds(5));
    private static final Effort QUICK = new Effort(1, 1, Duration.ofMillis(100), Duration.ofSeconds(3));

    @Option(
            names = "--quick",
            description = "A million rows and one short iteration: minutes, where all of it takes hours.")
    private boolean quick;

    @Option(names = "--rows", split = ",", paramLabel = "<count>", description = "In place of 1000,10000000.")
    private List<Integer> sizes = new ArrayList<>();

    @Option(names = "--list", description = "Shows the names of the chosen features, and times nothing.")
    private boolean list;

    @Parameters(
            arity = "0..1",
            paramLabel = "PATTERN",
            description = "A regular expression to find in a feature's name, such as 'string/.*Join'.")
    private Pattern filter = Pattern.compile("");

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec spec;

    /// Both in milliseconds.
    private record Timing(String feature, double colonnade, double plain) {
        double speed() {
            return plain / colonnade;
        }

        List<String> cells() {
            return List.of(feature, Grid.amount(colonnade), Grid.amount(plain), Grid.ratio(speed()));
        }
    }

    @Override
    public Integer call() throws Exception {
        List<Catalogue<?>> catalogues = Catalogue.all().stream()
                .filter(catalogue -> !chosen(catalogue).isEmpty())
                .toList();
        require(!catalogues.isEmpty(), "No feature's name matches '" + filter + "'; --list shows them all");
        require(sizes.stream().allMatch(rows -> rows >= MIN_ROWS), "--rows must be at least " + MIN_ROWS);
        if (list) {
            catalogues.forEach(catalogue -> chosen(catalogue)
                    .forEach(feature -> spec.commandLine().getOut().println(feature.name())));
            return 0;
        }
        for (int rows : sizes.isEmpty() ? (quick ? List.of(1_000_000) : List.of(MIN_ROWS, 10_000_000)) : sizes) {
            List<Timing> timings = new ArrayList<>();
            for (Catalogue<?> catalogue : catalogues) {
                timings.addAll(time(catalogue, rows));
            }
            report(rows, timings);
        }
        return 0;
    }

    private void require(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }

    private <D> List<Feature<D>> chosen(Catalogue<D> catalogue) {
        return catalogue.features().stream()
                .filter(feature -> filter.matcher(feature.name()).find())
                .toList();
    }

    private <D> List<Timing> time(Catalogue<D> catalogue, int rows) throws Exception {
        Path scratch = Files.createTempDirectory("colonnade-features");
        try (var ctx = Colonnade.local()) {
            D data = catalogue.loader().load(ctx, rows, scratch);
            Effort effort = quick ? QUICK : THOROUGH;
            List<Timing> timings = new ArrayList<>();
            // Some features share one.
            Map<Catalogue.Side<D>, Measured> baselines = new HashMap<>();
            for (Feature<D> feature : chosen(catalogue)) {
                spec.commandLine().getErr().println("Running " + feature.name());
                feature.preparation().on(data);
                Measured ours = Harness.measure(() -> feature.colonnade().on(data), effort);
                Measured theirs = baselines.get(feature.plain());
                if (theirs == null) {
                    theirs = Harness.measure(() -> feature.plain().on(data), effort);
                    baselines.put(feature.plain(), theirs);
                }
                feature.check(ours.result(), theirs.result());
                timings.add(new Timing(feature.name(), ours.millis(), theirs.millis()));
            }
            return timings;
        } finally {
            PathUtils.deleteDirectory(scratch);
        }
    }

    private void report(int rows, List<Timing> timings) {
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.of("Feature", "Colonnade ms", "Java ms", "Speed against Java"));
        timings.stream()
                .sorted(Comparator.comparingDouble(Timing::speed).reversed())
                .map(Timing::cells)
                .forEach(lines::add);
        double mean = Math.exp(timings.stream()
                .mapToDouble(timing -> Math.log(timing.speed()))
                .average()
                .orElseThrow());
        long slower = timings.stream().filter(timing -> timing.speed() < 1).count();
        spec.commandLine()
                .getOut()
                .format(
                        Locale.ROOT,
                        "%nOn %,d rows. The geometric mean is %s, and %d of %d are slower than Java:%n%n%s",
                        rows,
                        Grid.ratio(mean),
                        slower,
                        timings.size(),
                        Grid.of(lines, 1))
                .flush();
    }
}
