package dev.colonnade;

import dev.colonnade.function.Function2;
import dev.colonnade.internal.plan.CombineFunction;
import dev.colonnade.internal.plan.SharedTotal;
import dev.colonnade.internal.plan.Untyped;
import dev.colonnade.internal.serial.Copies;
import java.io.Serializable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// An accumulator of the user's own kind: a zero value, and a function that merges two values.
final class MergingAccumulator<T extends @Nullable Object> extends Accumulator<T, T> {
    private final CombineFunction merge;
    private final SharedTotal<State> total;

    private static final class State implements Serializable {
        @Nullable
        Object value;

        boolean isZero = true;

        State(@Nullable Object value) {
            this.value = value;
        }

        void add(@Nullable Object more, CombineFunction merge) {
            value = merge.next(value, more);
            isZero = false;
        }
    }

    MergingAccumulator(T zero, Function2<T, T, T> function) {
        super(null);
        Supplier<@Nullable Object> zeros = Copies.of(zero);
        var combine = new CombineFunction("accumulator", function);
        this.merge = combine;
        this.total = new SharedTotal<>(() -> new State(zeros.get()), (into, part) -> into.add(part.value, combine));
    }

    @Override
    SharedTotal<?> total() {
        return total;
    }

    @Override
    public void add(T value) {
        total.update(state -> state.add(value, merge));
    }

    @Override
    public T value() {
        return Untyped.cast(total.<@Nullable Object>read(state -> state.value));
    }

    @Override
    public boolean isZero() {
        return total.read(state -> state.isZero);
    }
}
