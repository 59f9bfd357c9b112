package dev.colonnade.bench.peers;

import dev.colonnade.Backend;
import dev.colonnade.bench.data.DataFolder;
import dev.colonnade.bench.peers.Questions.Section;
import dev.colonnade.bench.peers.Race.Result;
import dev.colonnade.bench.peers.Race.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/// Asks every engine the chosen questions, and reports times only once all the answers have agreed.
@Command(
        name = "peers",
        description = "Times Colonnade, DuckDB and Spark on the same data, threads and questions.",
        showDefaultValues = true,
        sortOptions = false)
public final class PeersCommand implements Callable<Integer> {

    @Option(
            names = "--scale",
            description = "Each unit is 6M rows of lineitem, 5M of the other large tables and 100 MB of text.")
    private double scale = 2;

    @Option(
            names = "--peers",
            split = ",",
            paramLabel = "<peer>",
            defaultValue = "duckdb,spark,spark-sql,hardwood",
            description = "Leaves out the other peers, and the questions that only they answer.")
    private Set<Peer> peers = EnumSet.noneOf(Peer.class);

    @Option(
            names = "--variants",
            description = "Adds the db-benchmark's other data: few groups, sorted rows, and nulls.")
    private boolean variants;

    @Option(
            names = "--scaling",
            description = "Races no peer, but Colonnade on one thread, and on a tenth of the rows.")
    private boolean scaling;

    @Option(
            names = "--chart",
            paramLabel = "<file.svg>",
            description = "Draws the speeds against DuckDB. It replaces the file.")
    private @Nullable Path chart;

    @Option(names = "--threads", description = "For each engine.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Mixin
    private final RaceOptions options = new RaceOptions(Duration.ofSeconds(3));

    @Option(
            names = "--python",
            paramLabel = "<program>",
            description = "A Python with scikit-learn and pyarrow, to race on the feature jobs.")
    private @Nullable String python;

    @Parameters(
            paramLabel = "QUESTION",
            completionCandidates = Ids.class,
            showDefaultValue = Visibility.NEVER,
            description = "Any of ${COMPLETION-CANDIDATES}. Without any, all but the variants.")
    private List<String> ids = new ArrayList<>();

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        validate();
        DataFolder data = options.data(scale);
        Race race = options.race();
        try {
            String report = scaling
                    ? measureScaling(data, race)
                    : racePeers(data, race)
                            + raceBackends(data, race)
                            + raceFeatures(data, race)
                            + raceSingleRows(race);
            spec.commandLine()
                    .getOut()
                    .append(Report.heading(scale, threads + " threads"))
                    .append(report)
                    .flush();
            return 0;
        } catch (MismatchException | PeerFailedException e) {
            spec.commandLine().getErr().println(e.getMessage());
            return 1;
        }
    }

    private void validate() {
        options.require(threads >= 1, "--threads must be at least 1");
        options.require(chart == null || (peers.contains(Peer.DUCKDB) && !scaling), "--chart needs a race with duckdb");
        options.require(
                chart == null || Files.isDirectory(chart.toAbsolutePath().resolveSibling(".")),
                "The folder of " + chart + " does not exist");
        for (String id : ids) {
            options.require(Ids.ALL.contains(id), "There is no question '" + id + "'");
        }
        for (Question question : Questions.ALL) {
            options.require(
                    !ids.contains(question.id()) || !rivals(question).isEmpty(),
                    "The question '" + question.id() + "' races only " + question.peers());
        }
    }

    private boolean isChosen(String id) {
        return ids.isEmpty() || ids.contains(id);
    }

    private List<Question> chosen(Section section) {
        boolean isWhole = section.equals(Questions.VARIANT_SECTION)
                ? variants || ids.contains(section.id())
                : isChosen(section.id());
        return section.questions().stream()
                .filter(question -> isWhole || ids.contains(question.id()))
                .filter(question -> !rivals(question).isEmpty())
                .toList();
    }

    private List<Question> chosen() {
        return Questions.SECTIONS.stream()
                .flatMap(section -> chosen(section).stream())
                .toList();
    }

    private void announce(String id) {
        spec.commandLine().getErr().println("Running " + id);
    }

    private List<Peer> rivals(Question question) {
        return peers.stream().filter(question.peers()::contains).sorted().toList();
    }

    private String racePeers(DataFolder data, Race race) throws IOException {
        SequencedMap<String, List<Result>> results = new LinkedHashMap<>();
        try (var engines = new Engines(data, threads)) {
            for (Section section : Questions.SECTIONS) {
                for (Question question : chosen(section)) {
                    announce(question.id());
                    Race fitting = Questions.SMALL.contains(question) ? race.forSmallJobs() : race;
                    results.computeIfAbsent(section.id(), _ -> new ArrayList<>())
                            .add(fitting.run(question, engines.readyFor(question, rivals(question))));
                }
            }
        }
        var board = new Scoreboard(results);
        if (chart != null) {
            Files.writeString(chart, Chart.of(board));
        }
        return board.text(race.runs());
    }

    private String measureScaling(DataFolder data, Race race) {
        var measured = new Scaling(data, threads, race);
        for (Question question : chosen()) {
            announce(question.id());
            measured.add(question);
        }
        return measured.text();
    }

    private String raceSingleRows(Race race) {
        return isChosen(SingleRows.ID)
                ? Report.section("Single rows, warm", List.of(SingleRows.race(race, scale)), Timing::warm)
                : "";
    }

    private String raceFeatures(DataFolder data, Race race) {
        var races = new FeatureRaces(data, threads, peers, Optional.ofNullable(python), race);
        List<Result> results = new ArrayList<>();
        for (FeatureJob job : FeatureJob.values()) {
            options.require(
                    !ids.contains(job.id) || races.hasRivals(job),
                    "The question '" + job.id + "' races only " + job.peers + " and --python");
            if (isChosen(job.id) && races.hasRivals(job)) {
                announce(job.id);
                results.add(races.run(job));
            }
        }
        return results.isEmpty()
                ? ""
                : Report.section("Features, warm", results, Timing::warm)
                        + Report.section("Features, first run", results, Timing::first)
                        + (python == null
                                ? "\nscikit-learn was left out. To race it, name a Python with --python.\n"
                                : "");
    }

    private String raceBackends(DataFolder data, Race race) {
        if (!chosen().contains(Questions.Q6)) {
            return "";
        }
        Optional<String> obstacle = Backend.SIMD.whyUnavailable();
        if (obstacle.isPresent()) {
            return "\nSIMD is unavailable: " + obstacle.get() + "\n";
        }
        try (Engine simd = new ColonnadeEngine(Backend.SIMD, data, threads);
                Engine scalar = new ColonnadeEngine(Backend.SCALAR, data, threads)) {
            return Report.section(
                    "Colonnade's backends, warm", List.of(race.run(Questions.Q6, List.of(simd, scalar))), Timing::warm);
        }
    }

    /// Lists the questions in the help.
    static final class Ids implements Iterable<String> {
        static final List<String> ALL = Stream.of(
                        Questions.SECTIONS.stream().map(Section::id),
                        Questions.ALL.stream().map(Question::id),
                        Stream.of(FeatureJob.values()).map(job -> job.id),
                        Stream.of(SingleRows.ID))
                .flatMap(ids -> ids)
                .toList();

        @Override
        public Iterator<String> iterator() {
            return ALL.iterator();
        }
    }
}
