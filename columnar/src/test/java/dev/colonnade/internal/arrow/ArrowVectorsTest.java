package dev.colonnade.internal.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.SequenceColumn;
import dev.colonnade.internal.testing.BudgetedTest;
import dev.colonnade.internal.testing.Columns;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryEncoder;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.util.TransferPair;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArrowVectorsTest extends BudgetedTest {
    private static final DictionaryEncoding ENCODING = new DictionaryEncoding(4, false, null);

    private final MapDictionaryProvider dictionaries = new MapDictionaryProvider();

    private final ArrowMemory arrow = new ArrowMemory(memory);

    @AfterEach
    void closeDictionaries() {
        dictionaries.close();
    }

    /// What Arrow's own getters find, in the form that [Columns] uses.
    private static List<Object> values(FieldVector vector) {
        return IntStream.range(0, vector.getValueCount())
                .mapToObj(row -> switch (vector.getObject(row)) {
                    case null -> null;
                    case Boolean flag -> flag ? 1L : 0L;
                    case Character letter -> (long) letter;
                    case Float single -> (long) Float.floatToRawIntBits(single);
                    case Double real -> Double.doubleToRawLongBits(real);
                    case Number number -> number.longValue();
                    case LocalDateTime _ -> ((TimeStampVector) vector).get(row);
                    case Object text -> (Object) text.toString();
                })
                .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7, 8, 9, 63, 64, 65, Batch.MAX_ROWS})
    void arrowAcceptsEveryTypeAndSeesItsValues(int length) {
        for (DataType type : EnumSet.complementOf(EnumSet.of(DataType.OBJECT))) {
            for (int from : new int[] {0, 64}) {
                List<Object> all = Columns.random(type, from + length, random.nextBoolean(), random);
                try (Column whole = Columns.of(type, all, memory);
                        Column slice = whole.slice(from, length);
                        FieldVector vector = ArrowVectors.view(slice, "column", dictionaries, arrow);
                        Column back = ArrowVectors.read(vector, dictionaries, memory)) {
                    ValueVectorUtility.validateFull(vector);
                    assertThat(values(vector)).as(type.name()).isEqualTo(all.subList(from, from + length));
                    assertThat(back.type()).isEqualTo(type);
                    assertThat(Columns.values(back)).isEqualTo(all.subList(from, from + length));
                }
            }
        }
    }

    @Test
    void aViewSharesTheColumnsMemoryAndKeepsItAliveThroughATransfer() {
        FixedColumn column = Columns.fixed(DataType.INT, List.of(1, 2, 3), memory);
        TransferPair transfer;
        try (column;
                FieldVector vector = ArrowVectors.view(column, "column", dictionaries, arrow)) {
            transfer = vector.getTransferPair(arrow.allocator());
            transfer.transfer();
        }
        try (var moved = (IntVector) transfer.getTo()) {
            assertThat(moved.getDataBufferAddress()).isEqualTo(column.values());
            assertThat(memory.used()).isPositive();
            assertThat(values(moved)).containsExactly(1L, 2L, 3L);
        }
    }

    @Test
    void aBatchShowsDictionariesAsCodesAndWritesOutSequences() {
        List<Object> words = Arrays.asList("b", null, "a", "b");
        List<Column> columns = List.of(
                Columns.dictionary(List.of("w", "x", "y", "z"), memory),
                Columns.dictionary(words, memory),
                new SequenceColumn(7, 4));
        try (var batch = new Batch(4, columns);
                var view = ArrowVectors.view(batch, List.of("letter", "word", "id"), memory);
                Batch back = ArrowVectors.read(view.root(), view.dictionaries(), memory)) {
            ValueVectorUtility.validateFull(view.root());
            FieldVector codes = view.root().getVector("word");
            Dictionary dictionary =
                    view.dictionaries().lookup(codes.getField().getDictionary().getId());
            try (var decoded = (FieldVector) DictionaryEncoder.decode(codes, dictionary)) {
                assertThat(values(decoded)).isEqualTo(words);
            }
            assertThat(values(view.root().getVector("id"))).containsExactly(7L, 8L, 9L, 10L);
            assertThat(back.column(1)).isInstanceOf(DictionaryColumn.class);
            assertThat(Columns.values(back)).isEqualTo(Columns.values(batch));
        }
    }

    @Test
    void readingADictionaryMergesRepeatsAndMovesNullsToTheRows() {
        dictionaries.put(new Dictionary(text("a", null, "b", "a"), ENCODING));
        try (IntVector codes = codes(3, 1, 0, 2, 77)) {
            codes.setNull(4);
            try (var column = (DictionaryColumn) ArrowVectors.read(codes, dictionaries, memory)) {
                assertThat(Columns.values(column)).containsExactly("a", null, "a", "b", null);
                assertThat(column.code(0)).isEqualTo(column.code(2));
                assertThat(column.code(4)).isLessThan(column.entries().length());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 2})
    void refusesACodeOutOfRange(int code) {
        dictionaries.put(new Dictionary(text("a", "b"), ENCODING));
        assertRefused(codes(0, code), "code " + code + " at row 1");
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, Integer.MAX_VALUE})
    void refusesAnOffsetOutOfOrderOrRange(int offset) {
        VarCharVector vector = text("a", "b", "c");
        vector.getOffsetBuffer().setInt(2 * Integer.BYTES, offset);
        assertRefused(vector, "offsets 1 and " + offset + " at row 1");
    }

    @Test
    void refusesAShortBufferAMissingDictionaryAndForeignTypes() {
        VarCharVector cut = text("a", "b", "c");
        cut.getOffsetBuffer().capacity(12);
        assertRefused(cut, "12 bytes where its rows need 16");
        assertRefused(codes(0), "dictionary of strings");
        assertRefused(new UInt8Vector("unsigned", memory.allocator()), "Int(64, false)");
    }

    @Test
    void refusesTextThatIsCutInsideACharacter() {
        VarCharVector vector = text("a", "é");
        vector.getOffsetBuffer().setInt(Integer.BYTES, 2);
        assertRefused(vector, "not valid UTF-8 at row 0");
    }

    @Test
    void objectsHaveNoView() {
        List<Column> columns = List.of(
                Columns.dictionary(List.of("a"), memory), Columns.of(DataType.OBJECT, List.of(List.of()), memory));
        try (var batch = new Batch(1, columns)) {
            assertThatThrownBy(() -> ArrowVectors.view(batch, List.of("word", "object"), memory))
                    .hasMessageContaining("Java objects");
        }
    }

    private void assertRefused(FieldVector vector, String problem) {
        try (vector) {
            assertThatThrownBy(() -> ArrowVectors.read(vector, dictionaries, memory))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContainingAll(vector.getName(), problem);
        }
    }

    private VarCharVector text(String... values) {
        var vector = new VarCharVector("text", memory.allocator());
        for (int row = 0; row < values.length; row++) {
            if (values[row] != null) {
                vector.setSafe(row, values[row].getBytes(UTF_8));
            }
        }
        vector.setValueCount(values.length);
        return vector;
    }

    private IntVector codes(int... values) {
        var vector = new IntVector("codes", new FieldType(true, ENCODING.getIndexType(), ENCODING), memory.allocator());
        for (int row = 0; row < values.length; row++) {
            vector.setSafe(row, values[row]);
        }
        vector.setValueCount(values.length);
        return vector;
    }
}
