package dev.colonnade.bench.peers;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/// Times engines on a question. They take turns, so that whatever else the machine is doing slows them alike.
///
/// @param warmUp how long each engine spends on the question before its warm runs
/// @param runs how many warm runs give the median, unless an engine is slow
record Race(Duration warmUp, int runs) {
    /// An engine whose warm runs have taken `SLOW` stops at this many.
    static final int SLOW_RUNS = 3;

    private static final Duration SLOW = Duration.ofSeconds(3);

    /// An engine whose first run takes this long has one warm run.
    private static final Duration VERY_SLOW = Duration.ofSeconds(10);

    /// The code that starts a job runs once in each, so the JVM takes this many times longer to compile all of it.
    private static final int SMALL_JOBS_FACTOR = 5;

    record Timing(String engine, Duration first, Duration warm) {}

    /// @param rows in the answer
    /// @param peakBytes of the engines that count their memory
    record Result(String id, String title, long rows, List<Timing> timings, SequencedMap<String, Long> peakBytes) {
        Result(String id, String title, long rows, List<Timing> timings) {
            this(id, title, rows, timings, new LinkedHashMap<>());
        }

        Result without(String engine) {
            SequencedMap<String, Long> others = new LinkedHashMap<>(peakBytes);
            others.remove(engine);
            return new Result(
                    id,
                    title,
                    rows,
                    timings.stream()
                            .filter(timing -> !timing.engine().equals(engine))
                            .toList(),
                    others);
        }
    }

    /// The race for jobs that are all start and no rows.
    Race forSmallJobs() {
        return new Race(warmUp.multipliedBy(SMALL_JOBS_FACTOR), runs);
    }

    /// Compares the answers of the first run and of the last, since different code computes them.
    ///
    /// @throws MismatchException if any engine's answer differs from the first engine's
    Result run(Question question, List<Engine> engines) {
        SequencedMap<String, Supplier<Answer>> work = new LinkedHashMap<>();
        engines.forEach(engine -> work.put(engine.name(), engine.prepare(question)));
        Result result = run(question.id(), question.title(), question.query().comparison(), work);
        for (Engine engine : engines) {
            engine.peakMemory(requireNonNull(work.get(engine.name())))
                    .ifPresent(bytes -> result.peakBytes().put(engine.name(), bytes));
        }
        return result;
    }

    /// The same for any work, by the name of its engine.
    Result run(String id, String title, Comparison comparison, SequencedMap<String, Supplier<Answer>> work) {
        List<Runner> runners = work.entrySet().stream()
                .map(engine -> new Runner(engine.getKey(), engine.getValue()))
                .toList();
        runAndCompare(id, comparison, runners);
        warmUp(runners);
        takeTurns(runners, runner -> runner.times.size() < warmRuns(runner) - 1);
        long rows = runAndCompare(id, comparison, runners);
        return new Result(id, title, rows, runners.stream().map(Runner::timing).toList());
    }

    /// Times one engine, and has the answers of its first run and its last checked.
    Timing runAlone(String engine, Supplier<Answer> work, Consumer<Answer> check) {
        var runner = new Runner(engine, work);
        runner.runAnd(check);
        warmUp(List.of(runner));
        takeTurns(List.of(runner), _ -> runner.times.size() < warmRuns(runner) - 1);
        runner.runAnd(check);
        return runner.timing();
    }

    /// Whoever has had the least time goes next, so that all end together. An engine that stood idle while a faster
    /// one caught up would be timed cold.
    private void warmUp(List<Runner> runners) {
        Comparator<Runner> byTime = Comparator.comparing(Runner::total);
        for (Runner next = Collections.min(runners, byTime);
                next.total().compareTo(warmUp) < 0;
                next = Collections.min(runners, byTime)) {
            next.run().close();
        }
        runners.forEach(Runner::endWarmUp);
    }

    private int warmRuns(Runner runner) {
        if (runner.first.compareTo(VERY_SLOW) >= 0) {
            return 1;
        }
        return runner.total().compareTo(SLOW) < 0 ? runs : Math.min(runs, SLOW_RUNS);
    }

    private static void takeTurns(List<Runner> runners, Predicate<Runner> needsMore) {
        while (runners.stream().anyMatch(needsMore)) {
            runners.stream().filter(needsMore).forEach(runner -> runner.run().close());
        }
    }

    /// Returns the number of rows in the answer.
    private static long runAndCompare(String id, Comparison comparison, List<Runner> runners) {
        long rows = 0;
        System.gc(); // The garbage of loading is not for a timed run to collect, nor below that of comparing.
        try (Answer reference = runners.getFirst().run()) {
            for (Runner other : runners.subList(1, runners.size())) {
                try (Answer answer = other.run()) {
                    String subject = "On %s, %s and %s".formatted(id, runners.getFirst().engine, other.engine);
                    rows = answer.equals(Answer.NONE) ? rows : comparison.check(subject, reference, answer);
                }
                System.gc();
            }
        }
        return rows;
    }

    /// One engine on one question, and how long each of its runs took.
    private static final class Runner {
        private final String engine;
        private final Supplier<Answer> work;
        private final List<Duration> times = new ArrayList<>();
        private Duration first = Duration.ZERO;
        private Duration total = Duration.ZERO;

        Runner(String engine, Supplier<Answer> work) {
            this.engine = engine;
            this.work = work;
        }

        Answer run() {
            long start = System.nanoTime();
            Answer answer = work.get();
            times.add(Duration.ofNanos(System.nanoTime() - start));
            total = total.plus(times.getLast());
            return answer;
        }

        void runAnd(Consumer<Answer> check) {
            System.gc();
            try (Answer answer = run()) {
                check.accept(answer);
            }
        }

        Duration total() {
            return total;
        }

        void endWarmUp() {
            first = times.getFirst();
            times.clear();
            total = Duration.ZERO;
        }

        Timing timing() {
            List<Duration> sorted = times.stream().sorted().toList();
            Duration median = sorted.get((sorted.size() - 1) / 2)
                    .plus(sorted.get(sorted.size() / 2))
                    .dividedBy(2);
            return new Timing(engine, first, median);
        }
    }
}
