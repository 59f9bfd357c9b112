package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.function.DoubleFunction;
import dev.colonnade.function.Function;
import dev.colonnade.function.Function2;
import dev.colonnade.function.PairFunction;
import java.util.concurrent.atomic.LongAdder;

/// A way for a job to run. Where lambdas are to be called, it gives them a side effect, which no lifter can take.
public enum Route {
    SCALAR(Backend.SCALAR),
    SIMD(Backend.SIMD),
    AUTO(Backend.AUTO),
    CALLED_ON_SCALAR(Backend.SCALAR),
    CALLED_ON_SIMD(Backend.SIMD),
    CALLED(Backend.AUTO);

    private static final LongAdder CALLS = new LongAdder();

    public final Backend backend;

    Route(Backend backend) {
        this.backend = backend;
    }

    public boolean isLifted() {
        return !name().startsWith("CALLED");
    }

    private static <T> T touched(T value) {
        CALLS.increment();
        return value;
    }

    <T, R> Function<T, R> of(Function<T, R> function) {
        return isLifted() ? function : element -> function.call(touched(element));
    }

    <T, K, V> PairFunction<T, K, V> toPair(PairFunction<T, K, V> function) {
        return isLifted() ? function : element -> function.call(touched(element));
    }

    <T> DoubleFunction<T> toDouble(DoubleFunction<T> function) {
        return isLifted() ? function : element -> function.call(touched(element));
    }

    <T> Function2<T, T, T> combining(Function2<T, T, T> function) {
        return isLifted() ? function : (left, right) -> function.call(touched(left), right);
    }

    /// Checks the report of a job that had rows, and work that vectors can do.
    public void assertTaken(JobReport report) {
        if (!isLifted()) {
            assertThat(report.fallbacks()).isNotEmpty();
            return;
        }
        assertThat(report.fallbacks()).isEmpty();
        assertThat(report.rowsOn(backend)).as("%s", report).isPositive();
        if (backend != Backend.AUTO) {
            assertThat(report.interpretedRows()).isZero();
        }
        if (backend == Backend.SCALAR) {
            assertThat(report.simdRows()).isZero();
        }
    }
}
