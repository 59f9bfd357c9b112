package dev.colonnade.internal.lift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.lift.Samples.Ints;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FallbackTest {
    record Rounded(double value) {
        Rounded {
            value = Math.rint(value);
        }
    }

    record Link(int value, Link next) {}

    private static long total;
    private volatile int limit;

    /// Asserts the reason, and that the obstacle is `below` lines under the start of the call.
    private static void refuses(String reason, int below, Fn<Ints, ?> lambda) {
        int line = new Throwable().getStackTrace()[1].getLineNumber();
        assertThat(fallback(lambda)).isEqualTo(new Lifted.Fallback(reason, "FallbackTest.java:" + (line + below)));
    }

    private static Lifted.Fallback fallback(Fn<Ints, ?> lambda) {
        return (Lifted.Fallback) Twins.lift(new Ints(1, 2), lambda);
    }

    private static int factorial(int n) {
        return n <= 1 ? 1 : n * factorial(n - 1);
    }

    private static synchronized int locked(int n) {
        return n;
    }

    @Test
    void sideEffects() {
        int[] counts = new int[1];
        refuses("writes the field FallbackTest.total", 0, x -> total += x.a());
        refuses("writes to an array", 0, _ -> counts[0]++);
        refuses("reads the volatile field FallbackTest.limit", 0, x -> x.a() < limit);
        refuses("calls the synchronized method FallbackTest.locked", 0, x -> locked(x.a()));
        refuses("has a synchronized block", 1, x -> {
            synchronized (counts) {
                return x;
            }
        });
        assertThat(total).isZero();
    }

    @Test
    void unknownCalls() {
        List<Integer> seen = new ArrayList<>();
        IntUnaryOperator plain = y -> y + 1;

        assertThat(fallback(_ -> Math.random()).reason()).startsWith("calls Math.random, which");
        assertThat(fallback(_ -> System.nanoTime()).reason()).startsWith("calls System.nanoTime, which");
        assertThat(fallback(_ -> Instant.now()).reason()).startsWith("calls Instant.now, which");
        assertThat(fallback(_ -> Integer.getInteger("limit")).reason()).startsWith("calls Integer.getInteger, which");
        Set<Integer> sorted = new TreeSet<>();
        assertThat(fallback(x -> sorted.contains(x.a())).reason()).startsWith("calls TreeSet.contains, which");
        assertThat(fallback(_ -> "seen " + seen).reason()).contains("toString");
        assertThat(fallback(_ -> String.format("%s", seen)).reason())
                .isEqualTo("passes an object of the class ArrayList to String.format");
        assertThat(fallback(x -> plain.applyAsInt(x.a())).reason()).contains("not Serializable");
    }

    @Test
    void controlFlow() {
        refuses("has a try block", 2, x -> {
            try {
                return x.a() / x.b();
            } catch (ArithmeticException _) {
                return 0;
            }
        });
        refuses("has a loop whose length depends on the data", 2, x -> {
            int steps = 0;
            while (steps < x.a()) {
                steps += 2;
            }
            return steps;
        });
        assertThat(fallback(x -> factorial(x.a())).reason()).isEqualTo("calls FallbackTest.factorial recursively");
    }

    @Test
    @SuppressWarnings({"BoxedPrimitiveEquality", "ReferenceEquality"})
    void identity() {
        refuses("compares the identity of two Ints objects with ==", 0, x -> x == new Ints(1, 2));
        assertThat(fallback(x -> Integer.valueOf(x.a()) == Integer.valueOf(x.b()))
                        .reason())
                .contains("two Integer objects");
        assertThat(fallback(x -> String.valueOf(x.a()) == "1").reason()).contains("two String objects");
    }

    @Test
    void resultsThatHaveNoColumns() {
        refuses("gives a new int[], which has no columns", 0, x -> new int[] {x.a()});
        refuses("gives a new String[], which has no columns", 0, _ -> "a,b".split(",", -1));
        assertThat(fallback(x -> Pair.of(1, ("" + x).split(",", -1))).reason()).contains("new String[]");
        assertThat(fallback(x -> new Rounded(x.a())).reason())
                .startsWith("gives a new Rounded, which must stay an object: its constructor");
        assertThat(fallback(x -> x.a() > 0 ? "text" : x).reason()).contains("String", "Ints", "cannot share columns");
    }

    @ParameterizedTest
    @ValueSource(ints = {1_000, 1_000_000})
    void longLoops(int rounds) {
        Lifted.Fallback fallback = fallback(x -> {
            int hash = x.a();
            for (int round = 0; round < rounds; round++) {
                hash = hash * 31 + x.b();
            }
            return hash;
        });

        assertThat(fallback.reason()).startsWith("is too large");
    }

    @Test
    void aLongCapturedList() {
        Link list = Stream.iterate(new Link(0, null), next -> new Link(1, next))
                .skip(50_000)
                .findFirst()
                .orElseThrow();

        assertThat(fallback(x -> list.equals(new Link(x.a(), list))).reason()).startsWith("is too large");
    }

    @Test
    void opaqueObjectsCannotBeUsed() {
        assertThat(Twins.lift(new BitSet(), BitSet::length))
                .isEqualTo(new Lifted.Fallback(
                        "calls BitSet.length on an object that is not stored in columns", "BitSet::length"));
    }
}
