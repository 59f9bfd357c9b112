package dev.colonnade.oracle;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/// A type of key or value, with what the chains need to compute on it. Its order is consistent with `equals`.
interface Kind<T> extends Comparator<T>, Serializable {
    static List<Kind<?>> all() {
        return List.of(
                new Ints(),
                new Longs(),
                new Doubles(0.0),
                new Strings(),
                new Nullables(),
                new Records(),
                new Caseless());
    }

    /// An element for a small number. The awkward ones come first.
    T of(int number);

    /// The same number for equal elements.
    long code(T element);

    /// Exactly associative and commutative.
    T merge(T left, T right);

    /// Whether the elements have a natural order in Spark, which is then this one.
    default boolean isComparable() {
        return true;
    }

    default boolean isInColumns() {
        return true;
    }

    /// A null does not tell its type, so a column of nothing else is one of objects.
    default boolean hasNulls() {
        return false;
    }

    default boolean mergesCompiled() {
        return isInColumns() && !hasNulls();
    }

    /// Whether Scala's `==`, which some of Spark's methods use, agrees with `equals`.
    default boolean equalsAsInScala() {
        return true;
    }

    /// The elements that Spark groups dependably.
    default Kind<T> asSparkKeys() {
        return this;
    }

    record Ints() implements Kind<Integer> {
        @Override
        public Integer of(int number) {
            return number == 1 ? Integer.MIN_VALUE : number == 2 ? Integer.MAX_VALUE : number - 5;
        }

        @Override
        public long code(Integer element) {
            return element;
        }

        @Override
        public Integer merge(Integer left, Integer right) {
            return left + right;
        }

        @Override
        public int compare(Integer left, Integer right) {
            return left.compareTo(right);
        }
    }

    record Longs() implements Kind<Long> {
        @Override
        public Long of(int number) {
            return number == 1 ? Long.MIN_VALUE : number * 0x9E3779B97F4A7C15L;
        }

        @Override
        public long code(Long element) {
            return element ^ (element >>> 29);
        }

        @Override
        public Long merge(Long left, Long right) {
            return left + right;
        }

        @Override
        public int compare(Long left, Long right) {
            return left.compareTo(right);
        }
    }

    record Doubles(double zero) implements Kind<Double> {
        @Override
        public Double of(int number) {
            return switch (number) {
                case 0 -> zero;
                case 1 -> -0.0;
                case 2 -> Double.NaN;
                case 3 -> Double.NEGATIVE_INFINITY;
                default -> (number - 8.5) * 0.3;
            };
        }

        @Override
        public long code(Double element) {
            return element.hashCode();
        }

        @Override
        public Double merge(Double left, Double right) {
            return Math.max(left, right);
        }

        @Override
        public int compare(Double left, Double right) {
            return left.compareTo(right);
        }

        @Override
        public boolean equalsAsInScala() {
            return false;
        }

        /// Whether Spark takes `0.0` and `-0.0` for one key depends on the operator and on the other keys.
        @Override
        public Kind<Double> asSparkKeys() {
            return new Doubles(-0.0);
        }
    }

    record Strings() implements Kind<String> {
        /// The last two are in one order in UTF-16, and in the other in UTF-8.
        private static final String[] STEMS = {"", "é", "a prefix longer than a word ", "\uFFFD", "\uD83D\uDE00"};

        @Override
        public String of(int number) {
            return number < STEMS.length ? STEMS[number] : STEMS[number % STEMS.length] + number;
        }

        @Override
        public long code(String element) {
            return element.hashCode();
        }

        @Override
        public String merge(String left, String right) {
            return left.compareTo(right) <= 0 ? left : right;
        }

        @Override
        public int compare(String left, String right) {
            return left.compareTo(right);
        }

        @Override
        public boolean mergesCompiled() {
            return false;
        }
    }

    record Nullables() implements Kind<Integer> {
        @Override
        public Integer of(int number) {
            return number % 4 == 1 ? null : Integer.valueOf(number);
        }

        @Override
        public long code(Integer element) {
            return element == null ? Long.MIN_VALUE + 3 : element;
        }

        @Override
        public Integer merge(Integer left, Integer right) {
            return left == null ? right : right == null ? left : Integer.valueOf(left + right);
        }

        @Override
        public int compare(Integer left, Integer right) {
            return Long.compare(code(left), code(right));
        }

        @Override
        public boolean hasNulls() {
            return true;
        }

        @Override
        public boolean isComparable() {
            return false;
        }
    }

    enum Suit {
        CLUBS,
        HEARTS,
        SPADES
    }

    record Card(Suit suit, int rank, Long bet) implements Serializable {}

    record Records() implements Kind<Card> {
        @Override
        public Card of(int number) {
            return new Card(
                    List.of(Suit.values()).get(number % 3), number / 6, number % 2 == 0 ? null : Long.valueOf(7));
        }

        @Override
        @SuppressWarnings("EnumOrdinal")
        public long code(Card card) {
            return 6L * card.rank() + 2L * card.suit().ordinal() + (card.bet() == null ? 0 : 1);
        }

        @Override
        public Card merge(Card left, Card right) {
            return code(left) >= code(right) ? left : right;
        }

        @Override
        public int compare(Card left, Card right) {
            return Long.compare(code(left), code(right));
        }

        @Override
        public boolean hasNulls() {
            return true;
        }

        @Override
        public boolean isComparable() {
            return false;
        }
    }

    /// Equal to another whatever the case of its letters.
    record Name(String text) implements Serializable {
        @Override
        public boolean equals(Object other) {
            return other instanceof Name name && text.equalsIgnoreCase(name.text);
        }

        @Override
        public int hashCode() {
            return text.toLowerCase(Locale.ROOT).hashCode();
        }
    }

    record Caseless() implements Kind<Name> {
        @Override
        public Name of(int number) {
            return new Name((number % 2 == 0 ? "name" : "NAME") + number / 2);
        }

        @Override
        public long code(Name name) {
            return name.hashCode();
        }

        @Override
        public Name merge(Name left, Name right) {
            return compare(left, right) <= 0 ? left : right;
        }

        @Override
        public int compare(Name left, Name right) {
            return left.text().compareToIgnoreCase(right.text());
        }

        @Override
        public boolean isComparable() {
            return false;
        }

        @Override
        public boolean isInColumns() {
            return false;
        }
    }
}
