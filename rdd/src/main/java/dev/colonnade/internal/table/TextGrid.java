package dev.colonnade.internal.table;

import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Rows of text in aligned columns, for a person to read.
public final class TextGrid {
    private static final int LONGEST_CELL = 40;

    private final List<List<String>> lines = new ArrayList<>();
    private final List<Boolean> isNumber;

    /// The names and the types are the first two lines.
    public TextGrid(List<Field> fields) {
        isNumber = fields.stream()
                .map(field -> field.type() instanceof ColumnType.Decimal
                        || Number.class.isAssignableFrom(field.type().shape().javaClass()))
                .toList();
        add(fields.stream().map(Field::name).toList());
        add(fields.stream()
                .map(field -> field.type().toString().toLowerCase(Locale.ROOT))
                .toList());
    }

    public void add(List<? extends @Nullable Object> cells) {
        lines.add(cells.stream()
                .map(cell -> cell == null ? "NULL" : shown(cell.toString()))
                .toList());
    }

    /// A file's text must not steer the terminal, nor turn the line around.
    private static String shown(String text) {
        String safe = text.substring(0, Math.min(text.length(), 4 * LONGEST_CELL))
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("\t", "\\t")
                .replaceAll("[\\p{Cc}\\u2028-\\u202E\\u2066-\\u2069]", "\uFFFD");
        return safe.codePointCount(0, safe.length()) <= LONGEST_CELL
                ? safe
                : safe.substring(0, safe.offsetByCodePoints(0, LONGEST_CELL - 1)) + "…";
    }

    /// The cells that a terminal gives the text: two for East Asian scripts and emoji, and none for a combining mark.
    private static int width(String text) {
        return text.codePoints()
                .map(point -> point < 0x300
                        ? 1
                        : Character.getType(point) == Character.NON_SPACING_MARK ? 0 : isWide(point) ? 2 : 1)
                .sum();
    }

    private static boolean isWide(int point) {
        return Character.isEmojiPresentation(point)
                || switch (Character.UnicodeScript.of(point)) {
                    case HAN, HIRAGANA, KATAKANA, HANGUL -> true;
                    default -> false;
                };
    }

    @Override
    public String toString() {
        int[] widths = new int[isNumber.size()];
        Arrays.setAll(
                widths,
                column -> lines.stream()
                        .mapToInt(line -> width(line.get(column)))
                        .max()
                        .orElseThrow());
        var text = new StringBuilder();
        for (int line = 0; line < lines.size(); line++) {
            text.append(aligned(lines.get(line), widths)).append('\n');
            if (line == 1) {
                text.append(aligned(IntStream.of(widths).mapToObj("─"::repeat).toList(), widths))
                        .append('\n');
            }
        }
        return text.toString();
    }

    private String aligned(List<String> cells, int[] widths) {
        var line = new StringJoiner("  ");
        for (int column = 0; column < widths.length; column++) {
            String padding = " ".repeat(widths[column] - width(cells.get(column)));
            line.add(isNumber.get(column) ? padding + cells.get(column) : cells.get(column) + padding);
        }
        return line.toString().stripTrailing();
    }
}
