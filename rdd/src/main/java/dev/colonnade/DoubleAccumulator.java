package dev.colonnade;

import dev.colonnade.internal.plan.SharedTotal;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// A sum and a count of doubles.
public final class DoubleAccumulator extends Accumulator<Double, Double> {
    private final SharedTotal<State> total =
            new SharedTotal<>(State::new, (into, part) -> into.add(part.sum, part.count));

    private static final class State implements Serializable {
        double sum;
        long count;

        void add(double moreSum, long moreCount) {
            sum += moreSum;
            count += moreCount;
        }
    }

    DoubleAccumulator(@Nullable String name) {
        super(name);
    }

    @Override
    SharedTotal<?> total() {
        return total;
    }

    /// Adds to the sum, and one to the count.
    public void add(double value) {
        total.update(state -> state.add(value, 1));
    }

    @Override
    public void add(Double value) {
        add(value.doubleValue());
    }

    @Override
    public Double value() {
        return sum();
    }

    /// The sum.
    public double sum() {
        return total.read(state -> state.sum);
    }

    /// How many values were added.
    public long count() {
        return total.read(state -> state.count);
    }

    /// Their mean, or NaN if there were none.
    public double avg() {
        return total.read(state -> state.sum / state.count);
    }

    @Override
    public boolean isZero() {
        return count() == 0;
    }
}
