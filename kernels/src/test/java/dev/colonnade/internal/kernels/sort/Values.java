package dev.colonnade.internal.kernels.sort;

import java.time.LocalDate;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;

/// A way to draw the values of a key column.
enum Values {
    BOOLEANS(Random::nextBoolean),
    BYTES(random -> (byte) random.nextInt()),
    SHORTS(random -> (short) random.nextInt()),
    CHARS(random -> (char) random.nextInt()),
    INTS(Random::nextInt),
    FEW_INTS(random -> random.nextInt(-2, 3)),
    LONGS(Random::nextLong),
    CONSTANT(_ -> 5L),
    STRIDED_LONGS(random -> random.nextLong(5000) << 30),
    LONGS_OF_ANY_SIZE(random -> random.nextLong() >> random.nextInt(64)),
    EXTREME_LONGS(random -> (random.nextBoolean() ? Long.MAX_VALUE : Long.MIN_VALUE) ^ random.nextInt(3)),
    FLOATS(random -> Float.intBitsToFloat(random.nextInt() & 0xFF80_0001)),
    DOUBLES(Random::nextGaussian),
    SPECIAL_DOUBLES(random -> Double.longBitsToDouble(
            (random.nextLong() & 0x8008_0000_0000_0001L) | (random.nextBoolean() ? 0x7FF0L << 48 : 0))),
    DATES(random -> LocalDate.ofEpochDay(random.nextInt(-500, 500))),
    WORDS(random -> text(random, "abcdefghijklmnopqrstuvwxyz", 12)),
    FEW_WORDS(random -> text(random, "ab", 3)),
    NUMBERED(random -> "id" + random.nextInt(1_000_000_000)),
    LONG_PREFIXES(random -> "x".repeat(40 + random.nextInt(2)) + text(random, "xy", 20)),
    NULS(random -> text(random, "\0\0\0\1", 12)),
    AROUND_SURROGATES(random -> text(random, "a\u00e9\ucfff\ud7ff\ud83d\ud83e\ude00\ude01\ue000\uffff", 5)),
    BEHIND_SURROGATES(random -> "\ud83d" + text(random, "\ude00\ude01\ufe0fa", 7));

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas have no state.
    private final Function<Random, Comparable<?>> draw;

    Values(Function<Random, Comparable<?>> draw) {
        this.draw = draw;
    }

    private static String text(Random random, String alphabet, int maxLength) {
        return random.ints(random.nextInt(maxLength + 1), 0, alphabet.length())
                .mapToObj(index -> alphabet.substring(index, index + 1))
                .collect(Collectors.joining());
    }

    Comparable<?> draw(Random random) {
        return draw.apply(random);
    }
}
