package dev.colonnade.bench.features;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/// Has JMH time any work. It does so in this JVM, since making the data anew for each feature would take hours.
public class Harness {
    /// JMH makes its own instance, so the work reaches it here.
    private static volatile @Nullable Callable<Double> current;

    /// How long JMH goes on.
    ///
    /// @param enough work whose first run takes this long is not run again
    record Effort(int warmUps, int iterations, Duration each, Duration enough) {}

    record Measured(double result, double millis) {}

    static Measured measure(Callable<Double> work, Effort effort) throws Exception {
        long start = System.nanoTime();
        double result = work.call();
        long nanos = System.nanoTime() - start;
        return new Measured(result, nanos >= effort.enough().toNanos() ? nanos / 1e6 : millis(work, effort));
    }

    /// For JMH to call.
    @Benchmark
    public double run() throws Exception {
        return requireNonNull(current).call();
    }

    /// The median of the iterations' means.
    private static synchronized double millis(Callable<Double> work, Effort effort) throws RunnerException {
        TimeValue each = TimeValue.milliseconds(effort.each().toMillis());
        Options options = new OptionsBuilder()
                .include(Harness.class.getName())
                .forks(0)
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.MILLISECONDS)
                .warmupIterations(effort.warmUps())
                .warmupTime(each)
                .measurementIterations(effort.iterations())
                .measurementTime(each)
                .syncIterations(false)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        current = work;
        try {
            return new Runner(options)
                    .runSingle()
                    .getPrimaryResult()
                    .getStatistics()
                    .getPercentile(50);
        } finally {
            current = null;
        }
    }
}
