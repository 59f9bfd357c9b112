package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.function.FlatMapFunction;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Operators that make no objects, or make them late, and give the same results for it.
class KeptInColumnsTest {
    private static final int ROWS = 40_000;

    private record Item(String name, int number, @Nullable Double weight) {}

    @RegisterExtension
    final Contexts contexts = new Contexts();

    private final Colonnade ctx = contexts.open();
    private final List<Item> list = IntStream.range(0, ROWS)
            .mapToObj(row -> new Item("Item " + row % 7, row, row % 5 == 0 ? null : row / 4.0))
            .toList();
    private final Rdd<Item> items = contexts.cache(ctx.parallelize(list, 1));

    private static boolean unliftable(BooleanSupplier test) {
        synchronized (KeptInColumnsTest.class) {
            return test.getAsBoolean();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 64, 16_384, ROWS - 1, ROWS})
    void aPartitionFunctionMayGiveBackWhatItHasNotRead(int skipped) {
        FlatMapFunction<Iterator<Item>, Item> skip = rows -> {
            for (int row = 0; row < skipped; row++) {
                rows.next();
            }
            return rows.hasNext() ? rows : Collections.emptyIterator();
        };
        List<Item> expected = list.subList(skipped, ROWS);

        assertThat(items.mapPartitions(skip).collect()).isEqualTo(expected);
        assertThat(ctx.parallelize(list, 1).mapPartitions(skip).collect()).isEqualTo(expected);
        assertThat(items.zipPartitions(items, (_, right) -> skip.call(right))
                        .map(Item::number)
                        .count())
                .isEqualTo(expected.size());
    }

    /// The strings of a large dictionary are made anew for a function, but shared by `collect`.
    @Test
    void theRowsThatItGivesBackOrThatAFilterPassesStayInColumns() {
        Rdd<String> twins = contexts.cache(ctx.parallelize(
                IntStream.range(0, 200_000).mapToObj(row -> "n" + row / 2).toList(), 1));

        List<String> givenBack = twins.mapPartitions(rows -> rows).collect();
        List<String> passed = twins.filter(name -> unliftable(() -> !name.isEmpty()))
                .map(name -> name)
                .collect();

        assertThat(givenBack.getFirst()).isSameAs(givenBack.get(1));
        assertThat(passed.getFirst()).isSameAs(passed.get(1));
    }

    @Test
    void keysStayCodesThroughPartitionBy() {
        PairRdd<String, Integer> pairs = contexts.cache(ctx.parallelizePairs(
                IntStream.range(0, 200_000)
                        .mapToObj(row -> Pair.of("n" + row * 2 / 5, row))
                        .toList(),
                1));

        List<String> keys = pairs.partitionBy(new HashPartitioner(2)).keys().collect();

        assertThat(keys).hasSize(200_000);
        assertThat(keys.getFirst()).isSameAs(keys.get(1));
    }

    @Test
    void aFailureThatItSwallowedStillFailsTheJob() {
        Rdd<Integer> swallowed = items.map(item -> 1 / item.number()).mapPartitions(rows -> {
            try {
                rows.next();
            } catch (RuntimeException _) {
                // The job must fail all the same.
            }
            return rows;
        });

        assertThatThrownBy(swallowed::count).hasRootCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void aCalledFilterKeepsTheComponentsThatItCannotSee() {
        Rdd<Item> odd = items.filter(item -> {
            int number = item.number();
            return unliftable(() -> number % 2 == 1);
        });

        assertThat(contexts.cache(odd).collect())
                .isEqualTo(list.stream().filter(item -> item.number() % 2 == 1).toList());
    }

    @Test
    void theRowsBeforeACalledFilterFailsGoOnFirst() {
        Rdd<Item> failing = items.filter(
                item -> unliftable(() -> item.number() != 9000 || item.name().charAt(99) > 0));

        assertThatThrownBy(() -> failing.map(item -> 1 / (item.number() - 8999)).count())
                .hasRootCauseInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> failing.map(item -> 1 / (item.number() - 9001)).count())
                .hasRootCauseInstanceOf(StringIndexOutOfBoundsException.class);
    }

    @Test
    void elementsThatAreMadeLateOutliveTheirColumns() {
        Rdd<Item> gone = ctx.parallelize(list, 1).cache();
        Iterator<Item> elements = gone.toLocalIterator();
        List<Item> given = new ArrayList<>(List.of(elements.next()));
        List<Row> rows = gone.toTable().collect();
        gone.unpersist();

        elements.forEachRemaining(given::add);

        assertThat(given).isEqualTo(list);
        assertThat(rows.stream().map(Row::values).toList())
                .isEqualTo(list.stream()
                        .map(item -> Arrays.<@Nullable Object>asList(item.name(), item.number(), item.weight()))
                        .toList());
    }

    @Test
    void aListThatChangesLaterIsCopied() {
        List<Item> changing = new ArrayList<>(list);
        Rdd<Item> before = ctx.parallelize(changing);
        changing.clear();

        assertThat(before.collect()).isEqualTo(list);
    }

    @Test
    void anEstimateIsTheSameFromColumnsAndFromObjects() {
        List<IntFunction<@Nullable Object>> kinds = List.of(
                list::get,
                row -> row % 9 == 0 ? null : -row,
                row -> row % 9 == 0 ? Double.longBitsToDouble(-row - 1L) : row / 3.0,
                row -> "unique " + row,
                row -> "répété " + row % 5000,
                row -> Pair.of(LocalDate.ofEpochDay(row % 100), Optional.of((long) row % 77)));
        for (IntFunction<@Nullable Object> kind : kinds) {
            Rdd<@Nullable Object> objects =
                    ctx.parallelize(IntStream.range(0, ROWS).mapToObj(kind).toList(), 2);
            long fromObjects = objects.countApproxDistinct(0.01);

            assertThat(contexts.cache(objects).countApproxDistinct(0.01)).isEqualTo(fromObjects);
        }
    }

    @Test
    void largeDictionariesThatArePutTogetherKeepTheirStrings() {
        List<String> names = IntStream.range(0, 600_000)
                .mapToObj(row -> (row % 100_000 == 0 ? "long".repeat(row / 10_000) : "n") + row / 2)
                .toList();
        Rdd<String> together =
                contexts.cache(contexts.cache(ctx.parallelize(names, 2)).coalesce(1));

        assertThat(together.collect()).isEqualTo(names);
        assertThat(together.map(String::length).collect())
                .isEqualTo(names.stream().map(String::length).toList());
        assertThat(together.filter(name -> name.compareTo("n2") < 0).count())
                .isEqualTo(
                        names.stream().filter(name -> name.compareTo("n2") < 0).count());
    }

    @Test
    void aTablesLimitCallsAFunctionLittleMoreOftenThanItMust() {
        var calls = new AtomicInteger();
        Table first = items.filter(_ -> calls.incrementAndGet() > 0).toTable().limit(5);
        calls.set(0);

        assertThat(first.collect()).hasSize(5);
        assertThat(calls).hasValueBetween(5, 20);
    }

    @Test
    void asciiChangesCaseOnlyInItsLetters() {
        List<String> texts = IntStream.range(0, 128 * 11)
                .mapToObj(row -> Character.toString(row % 128).repeat(row / 128))
                .toList();
        Col text = Col.col("value");

        assertThat(ctx.parallelize(texts, 1).toTable().select(text.upper(), text.lower()).collect().stream()
                        .map(Row::values)
                        .toList())
                .isEqualTo(texts.stream()
                        .map(plain -> List.of(plain.toUpperCase(Locale.ROOT), plain.toLowerCase(Locale.ROOT)))
                        .toList());
    }
}
