package dev.colonnade.internal.cuda.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.colonnade.Backend;
import dev.colonnade.Colonnade;
import dev.colonnade.ColonnadeException;
import dev.colonnade.Pair;
import dev.colonnade.PairRdd;
import dev.colonnade.Rdd;
import dev.colonnade.StatCounter;
import dev.colonnade.internal.cuda.emulator.Needs;
import dev.colonnade.internal.cuda.emulator.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Jobs under [Backend#CUDA], against the same jobs under [Backend#SCALAR].
@Needs(Tool.GXX)
@Execution(ExecutionMode.CONCURRENT)
final class CudaJobsTest {
    private static final List<Sale> SALES = Sale.generate(40_000);

    /// More than two chunks of a cache.
    private static final int CHUNKED_ROWS = 540_000;

    @RegisterExtension
    private final Gpu gpu = new Gpu();

    private final Colonnade cuda = gpu.context(Backend.CUDA);
    private final Colonnade scalar = gpu.context(Backend.SCALAR);

    record Totals(long count, double revenue, int most) {
        Totals plus(Totals other) {
            return new Totals(count + other.count, revenue + other.revenue, Math.max(most, other.most));
        }
    }

    /// Checks that the job gave the same answer with at least `rows` rows on the device.
    private void assertAgrees(long rows, Function<Colonnade, Object> job) {
        assertThat(job.apply(cuda)).isEqualTo(job.apply(scalar));
        assertThat(cuda.lastJob().cudaRows()).isGreaterThanOrEqualTo(rows);
        assertThat(cuda.lastJob().fallbacks()).isEqualTo(scalar.lastJob().fallbacks());
        assertThat(scalar.lastJob().cudaRows()).isZero();
    }

    private static Named<Function<Rdd<Sale>, Object>> job(String name, Function<Rdd<Sale>, Object> job) {
        return Named.of(name, job);
    }

    static Stream<Named<Function<Rdd<Sale>, Object>>> jobs() {
        return Stream.of(
                job("filter", sales -> sales.filter(s -> s.price() > 900).collect()),
                job(
                        "projection with nulls",
                        sales -> sales.map(s -> s.discount() == null ? null : (Double) (s.price() * s.discount()))
                                .collect()),
                job(
                        "count",
                        sales -> sales.filter(s -> s.discount() != null && s.discount() > 9)
                                .count()),
                job(
                        "sum",
                        sales -> sales.filter(s -> s.shop() > 2)
                                .mapToDouble(s -> s.price() * s.shop())
                                .sum()),
                job(
                        "reduce",
                        sales -> sales.map(s -> new Totals(1, s.price(), s.shop()))
                                .reduce(Totals::plus)),
                job(
                        "reduce in order",
                        sales -> sales.map(s -> s.id() + s.shop()).reduce((a, b) -> 31 * a + b)),
                job(
                        "few groups",
                        sales -> sales.mapToPair(s -> new Pair<>(s.shop(), new Totals(1, s.price(), s.shop())))
                                .reduceByKey(Totals::plus)
                                .collectAsMap()),
                job(
                        "many groups",
                        sales -> sales.mapToPair(s -> new Pair<>(s.id() / 2 * 1_000_003, s.price()))
                                .reduceByKey(Double::sum, 3)
                                .collectAsMap()),
                job(
                        "null keys",
                        sales -> sales.mapToPair(s -> new Pair<>(s.discount(), s.id()))
                                .reduceByKey(Math::max)
                                .collectAsMap()),
                job(
                        "repeated string keys",
                        sales -> sales.mapToPair(s -> new Pair<>(s.region(), 1L))
                                .reduceByKey(Long::sum)
                                .collectAsMap()),
                job(
                        "rare string keys",
                        sales -> sales.mapToPair(s -> new Pair<>(s.note(), 1L))
                                .reduceByKey(Long::sum)
                                .collectAsMap()),
                job(
                        "string predicates",
                        sales -> sales.filter(s -> s.region().endsWith("th")
                                        && s.note() != null
                                        && s.note().contains("7"))
                                .map(Sale::note)
                                .collect()),
                job(
                        "keys on the heap",
                        sales -> sales.filter(s -> s.shop() == 1)
                                .mapToPair(s -> new Pair<>(List.of(s.region()), 1L))
                                .reduceByKey(Long::sum)
                                .collectAsMap()));
    }

    /// A cache holds its strings in dictionaries, and gives the device whole chunks.
    @ParameterizedTest
    @MethodSource("jobs")
    void agreesOnAListAndOnItsCache(Function<Rdd<Sale>, Object> job) {
        assertAgrees(SALES.size(), ctx -> job.apply(ctx.parallelize(SALES)));
        assertAgrees(SALES.size(), ctx -> job.apply(gpu.cache(ctx.parallelize(SALES))));
    }

    @Test
    void statisticsDifferOnlyByRounding() {
        Function<Colonnade, StatCounter> job = ctx -> ctx.range(0, 100_000)
                .mapToDouble(n -> 1e9 + Math.sqrt((double) n))
                .stats();
        StatCounter expected = job.apply(scalar);
        StatCounter actual = job.apply(cuda);

        assertThat(List.of(actual.count(), actual.min(), actual.max()))
                .isEqualTo(List.of(expected.count(), expected.min(), expected.max()));
        assertThat(actual.mean()).isCloseTo(expected.mean(), withinPercentage(1e-11));
        assertThat(actual.variance()).isCloseTo(expected.variance(), withinPercentage(1e-5));
        assertThat(cuda.lastJob().cudaRows()).isEqualTo(100_000);
    }

    @Test
    void aRangeIsNeverSent() {
        assertAgrees(
                1_000_000,
                ctx -> ctx.range(Long.MAX_VALUE - 1_000_000, Long.MAX_VALUE)
                        .map(n -> n * n)
                        .reduce(Long::sum));
        assertThat(gpu.emulator.bytesUploaded()).isLessThan(10_000);
    }

    @Test
    void takeStopsBeforeAFault() {
        assertAgrees(1, ctx -> ctx.range(0, 100_000).map(n -> 1000 / (n - 50)).take(50));
        assertAgrees(
                1,
                ctx -> gpu.cache(ctx.range(0, 100_000))
                        .map(n -> 1000 / (n - 20_000))
                        .take(20_000));
    }

    @Test
    void nothingToComputeIsNoError() {
        assertAgrees(0, ctx -> ctx.range(0, 0).mapToDouble(n -> n * 0.5).sum());
        assertAgrees(
                100,
                ctx -> ctx.range(0, 100)
                        .filter(n -> n < 0)
                        .mapToPair(n -> new Pair<>(n, n))
                        .reduceByKey(Long::sum)
                        .collect());
    }

    record Line(long id, double price, Integer discount, String region) {}

    @Test
    void readsFiles(@TempDir Path folder) throws IOException {
        Stream<String> lines = SALES.stream()
                .map(s -> s.id() + "," + s.price() + "," + Objects.toString(s.discount(), "") + ",r" + s.region());
        Path csv = Files.write(
                folder.resolve("sales.csv"),
                Stream.concat(Stream.of("id,price,discount,region"), lines).toList());

        assertAgrees(
                SALES.size(),
                ctx -> ctx.readCsv(csv)
                        .as(Line.class)
                        .filter(line -> line.discount() != null)
                        .mapToPair(line -> new Pair<>(line.region(), line.price() * line.discount()))
                        .reduceByKey(Double::sum)
                        .collectAsMap());
        assertAgrees(
                SALES.size(),
                ctx -> ctx.textFile(csv).filter(line -> line.length() > 22).count());
    }

    @Test
    void aPartitionMayHaveSeveralChunks() {
        Function<Colonnade, Rdd<Long>> squares =
                ctx -> gpu.cache(ctx.range(0, CHUNKED_ROWS, 1).map(n -> n * n));
        Map<Colonnade, Rdd<Long>> cached = Map.of(cuda, squares.apply(cuda), scalar, squares.apply(scalar));

        assertAgrees(
                CHUNKED_ROWS, ctx -> cached.get(ctx).filter(n -> n % 1000 == 1).collect());
        assertAgrees(
                CHUNKED_ROWS,
                ctx -> cached.get(ctx)
                        .mapToPair(n -> new Pair<>(n % 1000, n))
                        .reduceByKey(Long::sum)
                        .collectAsMap());
        assertAgrees(
                CHUNKED_ROWS,
                ctx -> cached.get(ctx)
                        .flatMap(n -> List.of(n).iterator())
                        .map(n -> n + 1)
                        .reduce(Long::sum));
    }

    @Test
    void theCpuFinishesAGeneralCombiner() {
        Function<Colonnade, PairRdd<Integer, Long>> pairs =
                ctx -> ctx.parallelize(SALES).mapToPair(s -> new Pair<>(s.shop() + 1, s.id()));

        assertAgrees(
                SALES.size(),
                ctx -> pairs.apply(ctx).reduceByKey((a, b) -> 31 * a + b).collectAsMap());
        assertThat(pairs.apply(cuda).reduceByKey((a, b) -> 31 * a + b).explain())
                .contains("CUDA; the CPU finishes");
        assertThat(pairs.apply(cuda).reduceByKey(Long::sum).explain())
                .contains("CUDA")
                .doesNotContain("the CPU finishes");
    }

    @Test
    void aUsersExceptionHasItsSourceLine() {
        Function<Colonnade, Rdd<Long>> quotients =
                ctx -> ctx.range(0, 100_000, 1).map(n -> 7 / (n - 70_000));
        List<Function<Rdd<Long>, Object>> actions = List.of(
                Rdd::collect,
                Rdd::count,
                rdd -> rdd.mapToPair(n -> new Pair<>(n, 1))
                        .reduceByKey(Integer::sum)
                        .count());
        for (var action : actions) {
            Throwable expected = catchThrowable(() -> action.apply(quotients.apply(scalar)));
            long launches = gpu.emulator.launches();
            Throwable thrown = catchThrowable(() -> action.apply(quotients.apply(cuda)));

            assertThat(thrown)
                    .isInstanceOf(ColonnadeException.class)
                    .hasMessage(expected.getMessage())
                    .hasCauseExactlyInstanceOf(ArithmeticException.class);
            assertThat(firstFrameHere(thrown)).isEqualTo(firstFrameHere(expected));
            assertThat(gpu.emulator.launches()).isGreaterThan(launches);
        }
    }

    private static StackTraceElement firstFrameHere(Throwable thrown) {
        return Stream.of(thrown.getCause().getStackTrace())
                .filter(frame -> "CudaJobsTest.java".equals(frame.getFileName()))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aFaultInAWaitingWaveComesBeforeALaterRows() {
        var calls = new AtomicLong();
        Rdd<Long> failing = cuda.range(0, 50_000, 1)
                .map(n -> calls.incrementAndGet() < 40_000 ? n : Long.parseLong("late"))
                .map(n -> 7 / (n - 5));
        assertThatThrownBy(failing::count).hasCauseExactlyInstanceOf(ArithmeticException.class);
    }

    @Test
    void anUnliftedLambdaIsCalledOnceForEachRow() {
        var calls = new AtomicLong();
        Rdd<Long> counted = cuda.range(0, 50_000, 1).filter(n -> n % 2 == 0).map(n -> n + 0 * calls.incrementAndGet());

        assertThat(counted.map(n -> n * 3).reduce(Long::sum)).isEqualTo(3L * 24_999 * 25_000);
        assertThat(cuda.lastJob().cudaRows()).isEqualTo(50_000 + 25_000);
        assertThat(calls.getAndSet(0)).isEqualTo(25_000);

        assertThatThrownBy(counted.map(n -> 7 / (n - 49_998))::count)
                .hasCauseExactlyInstanceOf(ArithmeticException.class);
        assertThat(calls).hasValue(25_000);
    }
}
