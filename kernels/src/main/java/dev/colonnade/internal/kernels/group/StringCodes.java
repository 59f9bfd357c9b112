package dev.colonnade.internal.kernels.group;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.StringInterner;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;

/// Stands integer codes in for the strings of a key. The codes are extra columns, after those of the input.
final class StringCodes implements Resource {
    private final List<CodedString> strings = new ArrayList<>();
    private final Value codedKey;

    /// A string of the key: where it is in the input and among the key's columns, and the codes it has been given.
    private record CodedString(int inputColumn, int keyColumn, StringInterner interner) {}

    /// @param key whose strings are columns of the input
    StringCodes(Value key, int inputColumns, MemoryBudget memory) {
        List<Value.Leaf> leaves = new ArrayList<>(key.leaves());
        for (int column = 0; column < leaves.size(); column++) {
            Value.Leaf leaf = leaves.get(column);
            if (leaf.type() == DataType.STRING) {
                Expr codes = Exprs.column(inputColumns + strings.size(), DataType.INT);
                leaves.set(column, new Value.Leaf(DataType.INT, codes, leaf.present()));
                strings.add(new CodedString(leaf.expr().index(), column, new StringInterner(memory)));
            }
        }
        codedKey = Value.assemble(coded(key.shape()), leaves.iterator());
    }

    private static Shape coded(Shape shape) {
        return switch (shape) {
            case Shape.Scalar scalar ->
                scalar.type() == DataType.STRING
                        ? new Shape.Scalar(DataType.INT, Integer.class, scalar.nullable())
                        : scalar;
            case Shape.Struct struct ->
                new Shape.Struct(
                        struct.javaClass(),
                        struct.fields().stream().map(StringCodes::coded).toList(),
                        struct.nullable());
        };
    }

    /// The key, over the columns of [#withCodes].
    Value codedKey() {
        return codedKey;
    }

    /// A view of the input with the codes that `coding` gives each string.
    Batch withCodes(Batch input, BiFunction<StringInterner, Column, Column> coding) {
        return Batch.generate(input.rows(), input.width() + strings.size(), column -> {
            if (column < input.width()) {
                return input.column(column).share();
            }
            CodedString string = strings.get(column - input.width());
            return coding.apply(string.interner(), input.column(string.inputColumn()));
        });
    }

    /// A view of a batch that starts with the columns of the [#codedKey], with strings in their place.
    Batch decode(Batch coded) {
        return Batch.generate(coded.rows(), coded.width(), column -> decode(coded, column));
    }

    private Column decode(Batch coded, int column) {
        for (CodedString string : strings) {
            if (string.keyColumn() == column) {
                return string.interner().decode((FixedColumn) coded.column(column));
            }
        }
        return coded.column(column).share();
    }

    long sum(ToLongFunction<StringInterner> measure) {
        return Lists.sum(strings, string -> measure.applyAsLong(string.interner()));
    }

    /// Forgets the strings. Codes can then be given out again.
    @Override
    public void close() {
        strings.forEach(string -> string.interner().close());
    }
}
