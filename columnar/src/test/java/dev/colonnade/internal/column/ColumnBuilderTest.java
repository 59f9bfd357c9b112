package dev.colonnade.internal.column;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.testing.BudgetedTest;
import dev.colonnade.internal.testing.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ColumnBuilderTest extends BudgetedTest {
    @ParameterizedTest
    @MethodSource(LENGTHS)
    void joinsPiecesWithAndWithoutNulls(int length) {
        for (DataType type : DataType.values()) {
            List<Object> expected = new ArrayList<>();
            try (var builder = ColumnBuilder.of(type, 4, memory)) {
                for (boolean nulls : new boolean[] {false, true, true, false}) {
                    List<Object> values = Columns.random(type, length, nulls, random);
                    int from = random.nextInt(length);
                    try (Column piece = Columns.of(type, values, memory)) {
                        builder.append(piece, from, length);
                    }
                    expected.addAll(values.subList(from, length));
                }
                try (Column joined = builder.build()) {
                    assertThat(Columns.values(joined)).as(type.name()).isEqualTo(expected);
                    assertThat(joined.mayHaveNulls()).isEqualTo(expected.contains(null));
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(DataType.class)
    void startsAfreshAfterABuild(DataType type) {
        List<Object> values = Columns.random(type, 70, true, random);
        try (var builder = ColumnBuilder.of(type, 0, memory);
                Column source = Columns.of(type, values, memory)) {
            for (int length : new int[] {70, 0, 9}) {
                builder.append(source, 70 - length, 70);
                try (Column built = builder.build()) {
                    assertThat(Columns.values(built)).isEqualTo(values.subList(70 - length, 70));
                }
            }
            builder.append(source, 0, 70);
        }
    }

    @Test
    void codesWidenAsTheirDictionaryGrows() {
        List<Object> expected = new ArrayList<>();
        List<DataType> widths = new ArrayList<>();
        try (var builder = new CodedColumnBuilder(Recodings.NONE, 0, memory)) {
            for (int entries : new int[] {128, 129, 32_768, 32_769}) {
                List<Object> values = new ArrayList<>(
                        IntStream.range(0, entries).mapToObj(String::valueOf).toList());
                values.add(7, null);
                try (DictionaryColumn piece = Columns.dictionary(
                                values.stream()
                                        .map(text -> text == null ? "0" : text)
                                        .toList(),
                                memory);
                        FixedColumn present = Columns.fixed(
                                DataType.BOOLEAN,
                                values.stream()
                                        .map(text -> text == null ? 0 : 1)
                                        .toList(),
                                memory);
                        Column withNull = piece.withValidity(present)) {
                    builder.append(withNull, 5, values.size());
                }
                expected.addAll(values.subList(5, values.size()));
                try (var soFar = (DictionaryColumn) builder.build();
                        var wide = new DictionaryColumn(
                                NarrowInts.widened(soFar.codes(), memory),
                                soFar.entries().share())) {
                    widths.add(soFar.codes().type());
                    assertThat(Columns.values(soFar)).isEqualTo(expected);
                    assertThat(Columns.values(wide)).isEqualTo(expected);
                    assertThat(wide.codes().type()).isEqualTo(DataType.INT);
                    builder.append(soFar, 0, soFar.length());
                }
            }
        }
        assertThat(widths).containsExactly(DataType.BYTE, DataType.SHORT, DataType.SHORT, DataType.INT);
    }

    @Test
    void writesOutASequence() {
        try (var builder = ColumnBuilder.of(DataType.LONG, 1, memory)) {
            builder.append(new SequenceColumn(-2, 9), 1, 4);
            try (Column built = builder.build()) {
                assertThat(Columns.values(built)).containsExactly(-1L, 0L, 1L);
            }
        }
    }

    @Test
    void joinsDictionariesAsPlainStrings() {
        try (var builder = ColumnBuilder.of(DataType.STRING, 1, memory);
                DictionaryColumn first = Columns.dictionary(Arrays.asList("a", null, "b"), memory);
                DictionaryColumn second = Columns.dictionary(List.of("b", "c"), memory)) {

            builder.append(first, 0, 3);
            builder.append(second, 0, 2);
            builder.append(first, 0, 1);
            try (Column plain = builder.build()) {
                assertThat(plain).isInstanceOf(StringColumn.class);
                assertThat(Columns.values(plain)).containsExactly("a", null, "b", "b", "c", "a");
            }
        }
    }

    @Test
    void aBatchBuilderJoinsBatchesAndLeaksNothingWhenMemoryRunsOut() {
        List<DataType> types = List.of(DataType.LONG, DataType.STRING, DataType.OBJECT);
        try (Batch source = Batch.generate(
                40,
                3,
                index -> Columns.of(types.get(index), Columns.random(types.get(index), 40, true, random), memory))) {
            assertCleanUnderEveryLimit(small -> {
                try (var builder = new BatchBuilder(types, 1, small)) {
                    builder.append(source, 0, 13);
                    builder.append(source, 13, 40);
                    try (Batch joined = builder.build()) {
                        assertThat(Columns.values(joined)).isEqualTo(Columns.values(source));
                        assertThat(builder.rows()).isZero();
                    }
                }
            });
        }
    }
}
