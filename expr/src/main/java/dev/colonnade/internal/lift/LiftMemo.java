package dev.colonnade.internal.lift;

import dev.colonnade.internal.collect.RecentlyUsed;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/// Spares a job the lifting that an earlier one has done: of the same lambdas, which captured equal values, for the
/// same shapes. Safe to call from any thread.
///
/// Lifting reads fields and arrays as they are at the time. A result for which it read anything that can change is
/// therefore not kept. The others are kept with a class that they cannot outlive: see [Fingerprint#home].
public final class LiftMemo {
    private static final int RESULTS_PER_CLASS = 16;

    private static final ClassValue<RecentlyUsed<List<Object>, Object>> BY_HOME = new ClassValue<>() {
        @Override
        protected RecentlyUsed<List<Object>, Object> computeValue(Class<?> home) {
            return new RecentlyUsed<>(RESULTS_PER_CLASS);
        }
    };

    private static final ScopedValue<AtomicBoolean> IS_REPEATABLE = ScopedValue.newInstance();

    private LiftMemo() {}

    /// @param inputs all that `lifting` depends on: shapes, classes, plain values, and last the functions
    /// @param lifting gives something immutable
    public static <T> T get(Class<T> type, List<?> inputs, Supplier<T> lifting) {
        var print = new Fingerprint(type);
        if (!print.addAll(inputs)) {
            return lifting.get();
        }
        RecentlyUsed<List<Object>, Object> results = BY_HOME.get(print.home());
        Object known = results.find(print.parts());
        if (known != null) {
            return type.cast(known);
        }
        var isRepeatable = new AtomicBoolean(true);
        T result = ScopedValue.where(IS_REPEATABLE, isRepeatable).call(lifting::get);
        return isRepeatable.get() ? type.cast(results.get(print.parts(), () -> result)) : result;
    }

    /// Says that the lifting under way depends on more than its inputs.
    static void doNotKeep() {
        if (IS_REPEATABLE.isBound()) {
            IS_REPEATABLE.get().set(false);
        }
    }
}
