package dev.colonnade.internal.lift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.shape.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

final class LiftMemoTest {
    private static final Shape INT = new Shape.Scalar(DataType.INT, Integer.class, false);
    private static final LocalDate DAY = LocalDate.of(2020, 1, 1);
    private static final int[] TABLE = {1};
    private static int changing;

    public interface OfInt extends Serializable {
        Object apply(Integer value);
    }

    @SuppressWarnings("ImmutableEnumChecker") // That is the case.
    private enum Level {
        LOW;

        int changing;
    }

    private static Lifted lift(Shape shape, OfInt function) {
        Lifted lifted = LiftMemo.get(
                Lifted.class,
                List.of(shape, function),
                () -> Lifter.lift(function, List.of(Value.read(shape)), Exprs.TRUE));
        assertThat(lifted).isInstanceOf(Lifted.Expressions.class);
        return lifted;
    }

    @SuppressWarnings("ReferenceEquality") // The question is whether it was made anew.
    private static boolean areOne(OfInt first, OfInt second) {
        return lift(INT, first) == lift(INT, second);
    }

    private static OfInt plus(double amount) {
        return n -> n + amount;
    }

    private static OfInt giving(@Nullable Object value) {
        return n -> new Pair<>(n, value);
    }

    private static OfInt calling(OfInt inner) {
        return n -> inner.apply(n + 1);
    }

    @Test
    void equalCapturesAreLiftedOnce() {
        assertThat(areOne(plus(1), plus(1))).isTrue();
        assertThat(areOne(calling(plus(1)), calling(plus(1)))).isTrue();
        assertThat(Arrays.asList("text", null, Month.MAY, DAY)).allMatch(value -> areOne(giving(value), giving(value)));
        OfInt constants = n -> DAY.plusDays(n).isBefore(LocalDate.of(2021, 1, 1)) ? Month.MAY : Month.JUNE;
        assertThat(areOne(constants, constants)).isTrue();
    }

    @Test
    void otherCapturesAndShapesAreLiftedAgain() {
        assertThat(areOne(plus(0.0), plus(-0.0))).isFalse();
        assertThat(areOne(plus(Double.NaN), plus(Double.longBitsToDouble(-1)))).isFalse();
        assertThat(areOne(calling(plus(1)), calling(plus(2)))).isFalse();
        assertThat(areOne(giving(1), giving(1L))).isFalse();
        assertThat(lift(INT, plus(1))).isNotSameAs(lift(new Shape.Scalar(DataType.INT, Integer.class, true), plus(1)));
    }

    @Test
    @SuppressWarnings({"ReferenceEquality", "StringCaseLocaleUsage"}) // Those are the cases.
    void nothingIsKeptThatDependsOnWhatCanChange() {
        int[] array = {1};
        YearMonth month = YearMonth.of(2020, 1);
        YearMonth other = YearMonth.of(2020, 1);
        assertThat(List.<OfInt>of(
                        n -> n + changing,
                        n -> n + TABLE[0],
                        n -> n + array[0],
                        n -> n + Level.LOW.changing,
                        _ -> "I".toLowerCase(),
                        _ -> month == other,
                        giving(plus(1)),
                        giving("long".repeat(100))))
                .noneMatch(function -> areOne(function, function));
    }

    @Test
    void onlyTheLatestResultsAreKept() {
        IntFunction<OfInt> times = factor -> n -> n * factor;
        Lifted first = lift(INT, times.apply(0));
        for (int factor = 1; factor < 100; factor++) {
            lift(INT, times.apply(factor));
        }
        assertThat(lift(INT, times.apply(0))).isNotSameAs(first);
    }

    /// Loaded again by a loader of its own.
    public static final class Plugin implements Supplier<OfInt> {
        @Override
        public OfInt get() {
            return n -> n + 1;
        }
    }

    private static final class PluginLoader extends ClassLoader {
        PluginLoader() {
            super(LiftMemoTest.class.getClassLoader());
        }

        Class<?> plugin() throws IOException {
            try (InputStream file = getResourceAsStream(Plugin.class.getName().replace('.', '/') + ".class")) {
                byte[] bytes = file.readAllBytes();
                return defineClass(null, bytes, 0, bytes.length);
            }
        }
    }

    @Test
    void aLoaderIsFreedThoughItsLambdaWasCapturedByOneThatStays() throws Exception {
        WeakReference<ClassLoader> loader = liftAPlugin();
        for (int tries = 0; tries < 20 && loader.get() != null; tries++) {
            System.gc();
        }
        assertThat(loader.get()).isNull();
    }

    private static WeakReference<ClassLoader> liftAPlugin() throws Exception {
        var loader = new PluginLoader();
        var function = (OfInt) ((Supplier<?>) loader.plugin().getConstructor().newInstance()).get();
        assertThat(areOne(calling(function), calling(function))).isTrue();
        return new WeakReference<>(loader);
    }
}
