package dev.colonnade.internal.kernels.sort;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.kernels.testing.Fixture;
import dev.colonnade.internal.kernels.verify.Awkward;
import dev.colonnade.internal.memory.Bitmaps;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Random rows and orders, and what plain Java makes of them.
abstract class SortFixture extends Fixture {
    /// Two keys, and a number that shows where the row came from.
    record Row(Comparable<?> first, Comparable<?> second, int number) {}

    /// Rows, with their keys in columns 0 and 1, and an order of them.
    record Case(List<Row> rows, Shape shape, Batch batch, List<SortKey> keys) {
        Comparator<Row> comparator() {
            return keys.stream()
                    .map(SortFixture::comparator)
                    .reduce(Comparator::thenComparing)
                    .orElseThrow();
        }

        List<Row> sorted() {
            return rows.stream().sorted(comparator()).toList();
        }
    }

    @SuppressWarnings("unchecked") // A column's values are of one class.
    private static Comparator<Row> comparator(SortKey key) {
        Comparator<Comparable<Object>> values =
                key.descending() ? Comparator.reverseOrder() : Comparator.naturalOrder();
        return Comparator.comparing(
                row -> (Comparable<Object>) (key.column() == 0 ? row.first() : row.second()),
                key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    }

    /// Cases that have `values` as the only key, the first and the second, with and without nulls and dictionaries.
    final List<Case> cases(Values values, int length) {
        List<Case> cases = new ArrayList<>();
        for (boolean nulls : List.of(false, true)) {
            Values other = Awkward.oneOf(List.of(Values.values()), random);
            List<Row> rows = IntStream.range(0, length)
                    .mapToObj(row -> new Row(values.draw(random), other.draw(random), row))
                    .toList();
            Case plain = nulls ? withNulls(rows) : of(rows);
            for (List<SortKey> keys : List.of(List.of(key(0)), List.of(key(0), key(1)), List.of(key(1), key(0)))) {
                Batch batch = random.nextBoolean() ? plain.batch() : withDictionaries(plain.batch());
                cases.add(new Case(plain.rows(), plain.shape(), batch, keys));
            }
        }
        return cases;
    }

    private SortKey key(int column) {
        return new SortKey(column, random.nextBoolean(), random.nextBoolean());
    }

    /// The rows, ascending by their first key.
    final Case of(List<Row> rows) {
        Rows encoded = encode(rows);
        return new Case(rows, encoded.shape(), encoded.batch(), List.of(new SortKey(0, false, true)));
    }

    /// Hides some keys under nulls, where they stay as garbage.
    private Case withNulls(List<Row> rows) {
        Case whole = of(rows);
        int count = rows.size();
        List<FixedColumn> present =
                Stream.generate(() -> randomBits(count)).limit(2).toList();
        Batch batch = own(Batch.generate(count, 3, index -> {
            Column column = whole.batch().column(index);
            return index < 2 ? column.withValidity(present.get(index)) : column.share();
        }));
        List<Shape> fields = ((Shape.Struct) whole.shape()).fields();
        var shape = new Shape.Struct(
                Row.class,
                List.of(fields.get(0).withNullable(true), fields.get(1).withNullable(true), fields.get(2)),
                false);
        return new Case(decode(shape, batch).stream().map(Row.class::cast).toList(), shape, batch, whole.keys());
    }

    private FixedColumn randomBits(int count) {
        FixedColumn bits = own(FixedColumn.allocate(DataType.BOOLEAN, count, memory));
        IntStream.range(0, count).forEach(row -> Bitmaps.set(bits.values(), row, random.nextInt(5) > 0));
        return bits;
    }
}
