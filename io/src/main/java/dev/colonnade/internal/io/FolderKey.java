package dev.colonnade.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.schema.ColumnType.Simple;
import dev.colonnade.internal.schema.Field;
import java.io.File;
import java.net.URLDecoder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A column whose values are in the names of folders, such as `year=2024`.
///
/// @param texts by the name of each file that is not null in it
record FolderKey(String name, Map<String, String> texts) {
    private static final String NO_VALUE = "__HIVE_DEFAULT_PARTITION__";
    private static final Pattern SEPARATOR = Pattern.compile("/|" + Pattern.quote(File.separator));
    private static final Pattern WHOLE_NUMBER = Pattern.compile("0|-?[1-9][0-9]*");
    private static final Pattern LONE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    /// The keys in alphabetical order.
    ///
    /// @param root the start of each path, which is passed over
    static List<FolderKey> of(List<Input> files, String root) {
        Map<String, FolderKey> keys = new TreeMap<>();
        for (Input file : files) {
            String[] names = SEPARATOR.split(file.name().substring(root.length()), -1);
            for (int index = 0; index < names.length - 1; index++) {
                String[] parts = names[index].split("=", 2);
                if (parts.length == 2 && !parts[0].isEmpty()) {
                    String name = unescape(parts[0]);
                    FolderKey key =
                            keys.computeIfAbsent(TypedFiles.key(name), _ -> new FolderKey(name, new HashMap<>()));
                    if (!parts[1].equals(NO_VALUE)) {
                        key.texts.put(file.name(), unescape(parts[1]));
                    }
                }
            }
        }
        return List.copyOf(keys.values());
    }

    /// Unlike in a form, a plus sign is itself.
    private static String unescape(String text) {
        return URLDecoder.decode(LONE_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
    }

    /// Of the first type that every value has. A number with a leading zero is text.
    Field field(List<Input> files) {
        Set<String> values =
                texts.values().stream().filter(text -> !isNullUnlessText(text)).collect(Collectors.toSet());
        Simple type = Stream.of(Simple.BIGINT, Simple.DATE, Simple.TIMESTAMP)
                .filter(candidate -> !values.isEmpty() && values.stream().allMatch(text -> isOfType(text, candidate)))
                .findFirst()
                .orElse(Simple.VARCHAR);
        return new Field(
                name,
                type,
                files.stream().anyMatch(file -> stored(file, type.shape().type()) == null));
    }

    private static boolean isNullUnlessText(String text) {
        return text.isEmpty() || text.equalsIgnoreCase("null");
    }

    private static boolean isOfType(String text, Simple type) {
        try {
            parse(text, type.shape().type());
            return type != Simple.BIGINT || WHOLE_NUMBER.matcher(text).matches();
        } catch (BadValueException _) {
            return false;
        }
    }

    /// A file's value as [Constants#column] takes it.
    ///
    /// @throws BadValueException if it is not of the type
    @Nullable
    Object stored(Input file, DataType type) {
        String text = texts.get(file.name());
        return text == null || (type != DataType.STRING && isNullUnlessText(text)) ? null : parse(text, type);
    }

    /// A file's value as a [Condition] has it, for the type of the [#field].
    Bounds bounds(Input file, DataType type) {
        Object stored = stored(file, type);
        return Bounds.of(
                switch (stored) {
                    case Long days when type == DataType.DATE -> LocalDate.ofEpochDay(days);
                    case Long micros when type == DataType.TIMESTAMP -> Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
                    case null, default -> stored;
                });
    }

    private static Object parse(String text, DataType type) {
        try {
            return type == DataType.STRING ? text : (Object) bits(text, type);
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException _) {
            throw new BadValueException("is not of that type. Declare it as String.");
        }
    }

    private static long bits(String text, DataType type) {
        return switch (type) {
            case BOOLEAN -> truth(text);
            case FLOAT -> Float.floatToRawIntBits(Float.parseFloat(text));
            case DOUBLE -> Double.doubleToRawLongBits(Double.parseDouble(text));
            case CHAR -> Narrowing.toChar(text.getBytes(UTF_8), 0, text.getBytes(UTF_8).length);
            case DATE -> Math.toIntExact(LocalDate.parse(text).toEpochDay());
            case TIMESTAMP ->
                micros(LocalDateTime.parse(text.contains(":") ? text.replace(' ', 'T') : text + "T00:00"));
            default -> Narrowing.toInteger(Long.parseLong(text), type);
        };
    }

    private static long truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "false" -> 0;
            case "true" -> 1;
            default -> throw new IllegalArgumentException();
        };
    }

    private static long micros(LocalDateTime time) {
        if (!time.truncatedTo(ChronoUnit.MICROS).equals(time)) {
            throw new ArithmeticException();
        }
        return ChronoUnit.MICROS.between(Instant.EPOCH, time.toInstant(ZoneOffset.UTC));
    }
}
