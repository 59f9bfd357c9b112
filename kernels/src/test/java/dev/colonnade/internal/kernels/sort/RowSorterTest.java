package dev.colonnade.internal.kernels.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.SequenceColumn;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RowSorterTest extends SortFixture {
    @ParameterizedTest
    @EnumSource
    void sortsStablyAsJavaDoes(Values values) {
        for (int length : List.of(1, 2, 24, 25, 300, 5000)) {
            cases(values, length).forEach(this::check);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LONGS_OF_ANY_SIZE", "NUMBERED"})
    void sortsLongBatches(Values values) {
        check(of(rows(140_000, _ -> values.draw(random))));
    }

    @ParameterizedTest
    @EnumSource
    void sortsRowsThatAreInOrderOrInReverse(Values values) {
        List<Row> sorted = of(rows(500, _ -> values.draw(random))).sorted();
        check(of(sorted));
        check(of(sorted.reversed()));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 300, 1500})
    void ranksStringsThatAreCodes(int distinct) {
        List<Comparable<?>> texts = Stream.<Comparable<?>>generate(() -> Values.NUMBERED.draw(random))
                .limit(distinct)
                .toList();
        Case sample = of(rows(4000, _ -> texts.get(random.nextInt(distinct))));
        check(sample, new RowSorter(sample.keys()).order(withDictionaries(sample.batch())));
    }

    @ParameterizedTest
    @EnumSource
    void findsTheRowsOfSomePlaces(Values values) {
        for (int length : List.of(1, 63, 64, 5000)) {
            cases(values, length).forEach(sample -> {
                var sorter = new RowSorter(sample.keys());
                int[] whole = sorter.order(sample.batch()).clone();
                int[] places = IntStream.concat(random.ints(4, 0, length), IntStream.of(0, length - 1))
                        .toArray();
                int[] partial = sorter.orderAt(sample.batch(), places);
                assertThat(IntStream.of(places).map(place -> partial[place]).toArray())
                        .isEqualTo(
                                IntStream.of(places).map(place -> whole[place]).toArray());
            });
        }
    }

    @Test
    void leavesOtherPlacesUnsorted() {
        Batch batch = own(new Batch(10_000, List.of(new SequenceColumn(0, 10_000))));
        int[] order = new RowSorter(List.of(new SortKey(0, true, true))).orderAt(batch, new int[] {5000});

        assertThat(order[5000]).isEqualTo(4999);
        assertThat(order[100]).isNotEqualTo(9899);
    }

    @Test
    void longEqualStringsNeedNoStack() {
        String text = "ab".repeat(200_000);
        check(of(rows(40, row -> text + row % 3)));
        check(of(rows(3000, row -> text.substring(0, 3000 - row))));
    }

    @Test
    void oneSorterTakesBatchesOfAnyLengthAndLayout() {
        var sorter = new RowSorter(List.of(new SortKey(0, false, true)));
        for (int length : List.of(700, 3, 2000, 64, 700)) {
            Case words = of(rows(length, _ -> Values.FEW_WORDS.draw(random)));
            Batch coded = withDictionaries(words.batch());
            for (Batch batch : List.of(coded, words.batch(), coded)) {
                check(words, sorter.order(batch));
            }
        }
    }

    @Test
    void readsOnlyTheKeys() {
        Batch batch = own(new Batch(3, List.of(Column.UNREAD, new SequenceColumn(-1, 3))));
        var sorter = new RowSorter(List.of(new SortKey(1, true, true)));
        assertThat(sorter.order(own(batch.slice(0, 0)))).isEmpty();
        assertThat(sorter.order(batch)).startsWith(2, 1, 0);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new RowSorter(List.of(new SortKey(0, true, true))).order(batch))
                .withMessageContaining("Column 0");
    }

    private static List<Row> rows(int count, IntFunction<Comparable<?>> key) {
        return IntStream.range(0, count)
                .mapToObj(row -> new Row(key.apply(row), 0, row))
                .toList();
    }

    private void check(Case sample) {
        check(sample, new RowSorter(sample.keys()).order(sample.batch()));
    }

    private static void check(Case sample, int[] order) {
        assertSameRows(
                Arrays.stream(order, 0, sample.rows().size())
                        .mapToObj(sample.rows()::get)
                        .toList(),
                sample.sorted(),
                sample.keys());
    }
}
