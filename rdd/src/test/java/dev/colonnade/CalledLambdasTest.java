package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.function.Function;
import java.lang.StackWalker.Option;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Lambdas that cannot be lifted, on enough rows for generated loops to take over from the first calls.
class CalledLambdasTest {
    private static final int ROWS = 50_000;
    private static final int LATE = 40_001;

    private record Item(
            String name,
            int number,
            double weight,
            @Nullable Long serial) {}

    private record Nested(boolean flag, byte small, char letter, float part, Pair<Short, Item> inner) {}

    @RegisterExtension
    final Contexts contexts = new Contexts();

    private final Colonnade ctx = contexts.open();
    private final List<Item> list = IntStream.range(0, ROWS)
            .mapToObj(row -> new Item("item" + row % 7, row, row / 4.0, (long) -row))
            .toList();
    private final Rdd<Item> items = ctx.parallelize(list, 1).cache();

    /// What the lambdas did, which also keeps them from being lifted.
    private static final class Log {
        final List<String> calls = new ArrayList<>();
        int samples;
        int samplesInLoops;

        <T> T note(String step, T value) {
            calls.add(step + value);
            if (calls.size() % 101 == 0) {
                samples++;
                samplesInLoops += isInLoop() ? 1 : 0;
            }
            return value;
        }

        private static boolean isInLoop() {
            return StackWalker.getInstance(Option.SHOW_HIDDEN_FRAMES)
                    .walk(frames ->
                            frames.anyMatch(frame -> frame.getClassName().contains("CallLoop$Generated")));
        }

        void assertMostlyInLoops() {
            assertThat(samplesInLoops).isGreaterThan(samples * 9 / 10);
        }
    }

    private final Log log = new Log();

    private static Iterator<Integer> upTo(int count) {
        return IntStream.range(0, count).iterator();
    }

    private static int fanOut(int number) {
        return number % 1000 == 0 ? 500 : number % 3;
    }

    @ParameterizedTest
    @ValueSource(strings = {"collect", "columns", "pull"})
    void callsEachLambdaOncePerElementInOrder(String consumer) {
        var expected = new Log();
        List<Pair<Integer, Integer>> results = new ArrayList<>();
        for (Item item : list) {
            int number = expected.note("map", item.number());
            if (expected.note("filter", number) % 5 != 1) {
                upTo(fanOut(expected.note("flatMap", number))).forEachRemaining(key -> {
                    upTo(expected.note("values", expected.note("pair", key) % 3))
                            .forEachRemaining(value -> results.add(Pair.of(key, expected.note("value", value) + 1)));
                });
            }
        }

        PairRdd<Integer, Integer> chain = items.map(item -> log.note("map", item.number()))
                .filter(number -> log.note("filter", number) % 5 != 1)
                .flatMap(number -> upTo(fanOut(log.note("flatMap", number))))
                .mapToPair(key -> Pair.of(key, log.note("pair", key) % 3))
                .flatMapValues(count -> upTo(log.note("values", count)))
                .mapValues(value -> log.note("value", value) + 1);
        List<Pair<Integer, Integer>> found = switch (consumer) {
            case "collect" -> chain.collect();
            case "columns" -> chain.cache().collect();
            default -> chain.glom().first();
        };

        assertThat(found).isEqualTo(results);
        assertThat(log.calls).isEqualTo(expected.calls);
        log.assertMostlyInLoops();
    }

    @Test
    void actionsJoinTheLoop() {
        long sum = (long) ROWS * (ROWS - 1) / 2;
        Log log = this.log;

        assertThat(items.aggregate(0L, (total, item) -> total + log.note("", item.number()), Long::sum))
                .isEqualTo(sum);
        assertThat(items.map(item -> (long) item.number()).reduce((total, number) -> total + log.note("", number)))
                .isEqualTo(sum);
        assertThat(items.map(item -> (long) log.note("", item.number())).reduce(Long::sum))
                .isEqualTo(sum);
        assertThat(ctx.lastJob().rowsOn(Backend.AUTO)).as("rows in kernels").isGreaterThan(ROWS / 2);
        assertThat(items.map(item -> log.note("", item.number()))
                        .aggregate(7L, (hash, number) -> 31 * hash + number, (_, hash) -> hash))
                .isEqualTo(LongStream.range(0, ROWS).reduce(7, (hash, number) -> 31 * hash + number));
        assertThat(ctx.lastJob().rowsOn(Backend.AUTO)).as("rows in kernels").isGreaterThan(ROWS / 2);
        assertThat(items.mapToDouble(item -> log.note("", item.number())).sum()).isEqualTo((double) sum);
        assertThat(items.filter(item -> log.note("", item.number()) == LATE).count())
                .isEqualTo(1);
        log.calls.clear();
        items.foreach(item -> log.note(item.name(), item.serial()));

        assertThat(log.calls)
                .isEqualTo(
                        list.stream().map(item -> item.name() + item.serial()).toList());
        log.assertMostlyInLoops();
    }

    @Test
    void aFunctionSeesItsComponentsOfAnyRecord() {
        Rdd<Nested> nested = items.map(item -> new Nested(true, (byte) 1, 'a', item.number(), Pair.of((short) 2, item)))
                .cache();

        assertThat(nested.map(row -> log.note("", row.part())).collect())
                .isEqualTo(list.stream().map(item -> (float) item.number()).toList());
        assertThat(nested.map(row -> log.note("", row.inner()).value()).collect())
                .isEqualTo(list);
        log.assertMostlyInLoops();
    }

    @Test
    void theStringsOfALargeDictionaryAreMadeAnew() {
        List<String> names =
                LongStream.range(0, 200_000).mapToObj(row -> "né" + row / 2).toList();
        Rdd<String> cached = ctx.parallelize(names, 1).cache();

        List<String> given = cached.runJob(rows -> {
                    List<String> all = new ArrayList<>();
                    rows.forEachRemaining(all::add);
                    return all;
                })
                .getFirst();

        assertThat(given).isEqualTo(names);
        assertThat(given.get(0)).isNotSameAs(given.get(1));
        List<String> collected = cached.collect();
        assertThat(collected.get(0)).isSameAs(collected.get(1));
    }

    private void assertStored(Function<Integer, @Nullable Object> make) throws Exception {
        List<@Nullable Object> expected = new ArrayList<>();
        for (int row = 0; row < ROWS; row++) {
            expected.add(make.call(row));
        }
        Rdd<@Nullable Object> stored = items.<@Nullable Object>map(item -> make.call(log.note("", item.number())))
                .cache();

        assertThat(stored.collect()).isEqualTo(expected);
        assertThat(stored.glom().first()).isEqualTo(expected);
        log.assertMostlyInLoops();
    }

    @Test
    void storesEveryKindOfComponent() throws Exception {
        assertStored(row -> new Nested(
                row % 3 == 0, row.byteValue(), (char) (int) row, row / 8f, Pair.of(row.shortValue(), list.get(row))));
    }

    @Test
    void aLateElementMayHaveAnotherShape() throws Exception {
        assertStored(row -> row == LATE ? null : row);
        assertStored(row -> Pair.<Integer, Object>of(row, row == LATE ? "text" : row));
        assertStored(row -> new Item(row == LATE ? "other" : "name", row, 0, row == LATE ? null : 1L));
        assertStored(row -> row == LATE ? list.get(row) : Pair.of(row, 1L));
        assertStored(row -> Pair.of(row, row < LATE ? null : list.get(row)));
    }

    @Test
    void rareLongStringsStillCutABatch() throws Exception {
        assertStored(row -> Pair.of(row, row > LATE && row < LATE + 9 ? "x".repeat(3 << 20) : ""));
    }

    @Test
    void aFailureComesAfterTheRowsBeforeIt() {
        Rdd<Integer> failing =
                items.map(item -> 1 / (log.note("", item.number()) - LATE)).map(quotient -> quotient + 1);

        assertThat(failing.take(LATE)).hasSize(LATE);
        assertThatThrownBy(failing::count)
                .isInstanceOf(ColonnadeException.class)
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThatThrownBy(items.filter(item -> log.note("", item.number()) == LATE ? null : true)::count)
                .hasRootCauseMessage("The function given to filter returned null");
        assertThatThrownBy(items.flatMap(item -> item.number() == LATE ? null : upTo(1))::count)
                .hasRootCauseMessage("The function given to flatMap returned null");
    }

    @Test
    void aReusedObjectIsUsedBeforeItChanges() {
        var reused = new StringBuilder();
        Rdd<Integer> lengths = items.map(item -> reused.replace(
                        0, reused.length(), log.note("", item.number()).toString()))
                .map(StringBuilder::length);

        assertThat(lengths.cache().collect())
                .isEqualTo(
                        list.stream().map(item -> ("" + item.number()).length()).toList());
        log.assertMostlyInLoops();
    }

    @Test
    void aFunctionCannotHideThatItsInputFailed() {
        Rdd<Integer> hiding = items.map(item -> 1 / (item.number() - LATE))
                .mapPartitions(rows ->
                        Stream.generate(() -> nextOrZero(rows)).limit(ROWS).iterator());

        assertThatThrownBy(() -> hiding.foreach(row -> log.note("", row)))
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThat(log.calls.size() % LATE).isZero();
        log.assertMostlyInLoops();
    }

    private static Integer nextOrZero(Iterator<Integer> rows) {
        try {
            return rows.next();
        } catch (RuntimeException _) {
            return 0;
        }
    }
}
