package dev.colonnade.internal.source;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.FixedColumnBuilder;
import dev.colonnade.internal.column.StringInterner;
import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Turns a column of constants' names into their ordinals.
final class EnumParser {
    private static final int NOT_LOOKED_UP = -1;

    private final ColumnRequest request;
    private final Supplier<String> file;
    private final List<String> names;

    /// @param file names the file or batch that is being read
    EnumParser(Class<?> type, ColumnRequest request, Supplier<String> file) {
        this.request = request;
        this.file = file;
        this.names = Stream.of(type.getEnumConstants())
                .map(constant -> ((Enum<?>) constant).name())
                .toList();
    }

    Column ordinals(Column strings, MemoryBudget memory) {
        try (DictionaryColumn coded = StringInterner.toDictionary(strings, memory);
                var ordinals = new FixedColumnBuilder(DataType.INT, strings.length(), memory)) {
            int[] ordinalOfCode = new int[coded.entries().length()];
            Arrays.fill(ordinalOfCode, NOT_LOOKED_UP);
            for (int row = 0; row < coded.length(); row++) {
                int code = coded.code(row);
                if (coded.isNull(row)) {
                    ordinals.appendNull();
                    continue;
                }
                if (ordinalOfCode[code] == NOT_LOOKED_UP) {
                    ordinalOfCode[code] = ordinal(coded.object(row));
                }
                ordinals.appendBits(ordinalOfCode[code]);
            }
            return ordinals.build();
        }
    }

    private int ordinal(String name) {
        int ordinal = names.indexOf(name);
        if (ordinal < 0) {
            throw new InputException(file.get() + ": column " + request.name() + " holds \"" + name + "\", but "
                    + request.declaration() + " takes only " + String.join(", ", names)
                    + ". Add the constant, or declare the component as String.");
        }
        return ordinal;
    }
}
