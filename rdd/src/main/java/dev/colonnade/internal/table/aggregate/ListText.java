package dev.colonnade.internal.table.aggregate;

import static java.util.stream.Collectors.joining;

import dev.colonnade.internal.schema.ColumnType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Lists of numbers as text, which is equal exactly if they are, so that they can be grouped off the heap.
final class ListText {
    static final Helper OF_LIST = Helper.of(ListText.class, "ofList");
    static final Helper TO_LIST = Helper.of(ListText.class, "toList");

    private static final String NULL = "null";

    private ListText() {}

    static String ofList(List<?> numbers) {
        return numbers.stream()
                .map(String::valueOf)
                .map(number -> number.equals("-0.0") ? "0.0" : number)
                .collect(joining(" "));
    }

    static List<?> toList(String text, ColumnType.Simple element) {
        return text.isEmpty()
                ? List.of()
                : Stream.of(text.split(" "))
                        .<@Nullable Object>map(number -> number.equals(NULL) ? null : parse(number, element))
                        .toList();
    }

    private static Object parse(String number, ColumnType.Simple type) {
        return switch (type) {
            case TINYINT -> Byte.valueOf(number);
            case SMALLINT -> Short.valueOf(number);
            case INTEGER -> Integer.valueOf(number);
            case BIGINT -> Long.valueOf(number);
            case FLOAT -> Float.valueOf(number);
            case DOUBLE -> Double.valueOf(number);
            default -> throw new IllegalArgumentException(type + " is not a type of number");
        };
    }
}
