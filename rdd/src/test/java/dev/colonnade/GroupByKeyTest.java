package dev.colonnade;

import static dev.colonnade.Samples.listOf;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class GroupByKeyTest {
    @RegisterExtension
    final Contexts contexts = new Contexts();

    static Stream<Named<IntFunction<Object>>> values() {
        return Stream.of(
                Named.of("doubles", row -> row * 0.5),
                Named.of("nullable ints", row -> row % 7 == 0 ? null : row),
                Named.of("few strings", row -> "value " + row % 9),
                Named.of("records", row -> Pair.of(row, row % 5 == 0 ? null : "value " + row)),
                Named.of("objects", row -> List.of(row)));
    }

    @ParameterizedTest
    @MethodSource("values")
    void longAndShortGroupsKeepTheirOrderSideBySide(IntFunction<Object> value) {
        List<Pair<Integer, Object>> pairs =
                listOf(12_000, row -> Pair.of(row % 3 == 0 || row < 30 ? row % 500 : 500 + row % 3, value.apply(row)));

        assertThat(contexts.open().parallelizePairs(pairs, 3).groupByKey(1).collectAsMap())
                .isEqualTo(grouped(pairs));
    }

    /// 1 and `1L << 32` have the same hash.
    @ParameterizedTest
    @ValueSource(longs = {1, 1L << 32})
    void aLateKeyIsToldFromOneThatFillsASlab(long last) {
        List<Pair<Long, Long>> pairs = listOf(300_000, row -> Pair.of(row < 299_999 ? 1 : last, (long) row));

        assertThat(contexts.open().parallelizePairs(pairs, 2).groupByKey(1).collectAsMap())
                .isEqualTo(grouped(pairs));
    }

    @Test
    void aLongGroupCanBeChangedAndIsStoredAsAnOrdinaryList(@TempDir Path folder) {
        Colonnade ctx = contexts.open();
        Rdd<Iterable<Long>> groups = ctx.range(0, 5000, 2).groupBy(_ -> 0).values();
        String path = folder.resolve("groups").toString();
        groups.saveAsObjectFile(path);

        assertThat(ctx.objectFile(path).first()).isInstanceOf(ArrayList.class).isEqualTo(listOf(5000, row ->
                (long) row));
        assertThat(groups.map(GroupByKeyTest::secondLargest).first()).isEqualTo(4998);
    }

    private static long secondLargest(Iterable<Long> group) {
        List<Long> values = (List<Long>) group;
        values.sort(Comparator.reverseOrder());
        values.removeFirst();
        return values.getFirst();
    }

    private static <K, V> Map<K, List<V>> grouped(List<Pair<K, V>> pairs) {
        return pairs.stream().collect(groupingBy(Pair::key, mapping(Pair::value, toList())));
    }
}
