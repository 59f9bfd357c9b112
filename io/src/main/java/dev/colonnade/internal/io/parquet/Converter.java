package dev.colonnade.internal.io.parquet;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;

/// Makes columns of one type from decoded values.
interface Converter extends Resource {
    /// @param type one that `stored` [converts][StoredType#converts] to
    /// @param maxDictionaryBytes a larger dictionary is read as plain strings
    static Converter of(StoredType stored, DataType type, long maxDictionaryBytes, MemoryBudget memory) {
        return switch (type) {
            case STRING -> new StringConverter(maxDictionaryBytes, memory);
            case OBJECT -> new ObjectConverter(stored, memory);
            default -> new FixedConverter(stored, type, memory);
        };
    }

    /// How many of the values reach about `bytes`, and at least one.
    int rowsWithin(Values values, long bytes);

    /// @throws BadValueException if a value would be changed
    Column convert(Values values);

    @Override
    default void close() {}
}
