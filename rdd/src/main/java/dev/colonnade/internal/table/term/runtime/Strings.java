package dev.colonnade.internal.table.term.runtime;

import dev.colonnade.internal.kernels.heap.OnAscii;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/// SQL's functions of text. Positions count code points from 1, and nothing depends on the locale.
public final class Strings {
    /// Positions beyond any string, which can be added without overflow.
    private static final long FAR = 1L << 61;

    private Strings() {}

    @OnAscii(OnAscii.Effect.MEASURES)
    public static long length(String text) {
        return text.codePointCount(0, text.length());
    }

    @OnAscii(OnAscii.Effect.LOWERS)
    public static String lower(String text) {
        return isAscii(text) ? text.toLowerCase(Locale.ROOT) : map(text, Character::toLowerCase);
    }

    @OnAscii(OnAscii.Effect.RAISES)
    public static String upper(String text) {
        return isAscii(text)
                ? text.toUpperCase(Locale.ROOT)
                : map(text, point -> point == 'ß' ? 'ẞ' : Character.toUpperCase(point));
    }

    private static boolean isAscii(String text) {
        int all = 0;
        for (int at = 0; at < text.length(); at++) {
            all |= text.charAt(at);
        }
        return all < 0x80;
    }

    private static String map(String text, IntUnaryOperator mapping) {
        int[] points = text.codePoints().map(mapping).toArray();
        return new String(points, 0, points.length);
    }

    /// @param characters those to remove, or null for every kind of space
    @OnAscii(OnAscii.Effect.TRIMS)
    public static String trim(String text, @Nullable String characters, boolean left, boolean right) {
        int from = 0;
        int to = text.length();
        while (left && from < to && isAmong(text.codePointAt(from), characters)) {
            from = text.offsetByCodePoints(from, 1);
        }
        while (right && from < to && isAmong(text.codePointBefore(to), characters)) {
            to = text.offsetByCodePoints(to, -1);
        }
        return text.substring(from, to);
    }

    private static boolean isAmong(int point, @Nullable String characters) {
        return characters == null
                ? Character.getType(point) == Character.SPACE_SEPARATOR
                : characters.indexOf(point) >= 0;
    }

    /// A negative start counts from the end, and a negative length goes backwards.
    @OnAscii(OnAscii.Effect.SLICES)
    public static String substring(String text, long start, long length) {
        long from = Math.clamp(start, -FAR, FAR) + (start < 0 ? length(text) : -1);
        long to = from + Math.clamp(length, -2 * FAR, 2 * FAR);
        return slice(text, Math.min(from, to), Math.max(from, to));
    }

    @OnAscii(OnAscii.Effect.SLICES)
    public static String left(String text, long count) {
        return slice(text, 0, count < 0 ? length(text) + count : count);
    }

    @OnAscii(OnAscii.Effect.SLICES)
    public static String right(String text, long count) {
        return slice(text, count < 0 ? -Math.max(count, -FAR) : length(text) - count, FAR);
    }

    private static String slice(String text, long from, long to) {
        int length = (int) length(text);
        int first = Math.clamp(from, 0, length);
        int last = Math.clamp(to, first, length);
        return length == text.length()
                ? text.substring(first, last)
                : text.substring(text.offsetByCodePoints(0, first), text.offsetByCodePoints(0, last));
    }

    public static String replace(String text, String sought, String replacement) {
        return sought.isEmpty() ? text : text.replace(sought, replacement);
    }

    public static long position(String text, String sought) {
        int at = text.indexOf(sought);
        return at < 0 ? 0 : text.codePointCount(0, at) + 1L;
    }

    /// A negative index counts from the end. An empty separator splits between all code points.
    public static String splitPart(String text, String separator, long index) {
        if (separator.isEmpty()) {
            return substring(text, index, 1);
        }
        List<String> parts = new ArrayList<>();
        int from = 0;
        for (int at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, from)) {
            parts.add(text.substring(from, at));
            from = at + separator.length();
        }
        parts.add(text.substring(from));
        return Objects.toString(Lists.element(parts, index), "");
    }

    public static String pad(String text, long length, String padding, boolean left) {
        long missing = Math.max(length, 0) - length(text);
        if (missing <= 0) {
            return slice(text, 0, length);
        }
        String filler = left(padding.repeat(Math.toIntExact(Math.ceilDiv(missing, length(padding)))), missing);
        return left ? filler + text : text + filler;
    }

    /// Accents stay on their letters.
    public static String reverse(String text) {
        if (isAscii(text)) {
            return new StringBuilder(text).reverse().toString();
        }
        BreakIterator graphemes = BreakIterator.getCharacterInstance(Locale.ROOT);
        graphemes.setText(text);
        var reversed = new StringBuilder();
        for (int to = graphemes.last(); to > 0; to = graphemes.current()) {
            reversed.append(text, graphemes.previous(), to);
        }
        return reversed.toString();
    }

    /// Only the latest `%` is ever tried again, so the time is at most the product of the two lengths.
    public static boolean like(String text, String pattern) {
        int at = 0;
        int next = 0;
        int afterWildcard = -1;
        int wildcardEnd = 0;
        while (at < text.length()) {
            int expected = next < pattern.length() ? pattern.charAt(next) : -1;
            if (expected == '%') {
                afterWildcard = ++next;
                wildcardEnd = at;
            } else if (expected == '_' || expected == text.charAt(at)) {
                at += expected == '_' ? Character.charCount(text.codePointAt(at)) : 1;
                next++;
            } else if (afterWildcard >= 0) {
                wildcardEnd += Character.charCount(text.codePointAt(wildcardEnd));
                at = wildcardEnd;
                next = afterWildcard;
            } else {
                return false;
            }
        }
        while (next < pattern.length() && pattern.charAt(next) == '%') {
            next++;
        }
        return next == pattern.length();
    }
}
