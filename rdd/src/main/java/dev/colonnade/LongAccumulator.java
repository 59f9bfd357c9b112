package dev.colonnade;

import dev.colonnade.internal.plan.SharedTotal;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// A sum and a count of longs.
public final class LongAccumulator extends Accumulator<Long, Long> {
    private final SharedTotal<State> total =
            new SharedTotal<>(State::new, (into, part) -> into.add(part.sum, part.count));

    private static final class State implements Serializable {
        long sum;
        long count;

        void add(long moreSum, long moreCount) {
            sum += moreSum;
            count += moreCount;
        }
    }

    LongAccumulator(@Nullable String name) {
        super(name);
    }

    @Override
    SharedTotal<?> total() {
        return total;
    }

    /// Adds to the sum, and one to the count.
    public void add(long value) {
        total.update(state -> state.add(value, 1));
    }

    @Override
    public void add(Long value) {
        add(value.longValue());
    }

    @Override
    public Long value() {
        return sum();
    }

    /// The sum.
    public long sum() {
        return total.read(state -> state.sum);
    }

    /// How many values were added.
    public long count() {
        return total.read(state -> state.count);
    }

    /// Their mean, or NaN if there were none.
    public double avg() {
        return total.read(state -> (double) state.sum / state.count);
    }

    @Override
    public boolean isZero() {
        return count() == 0;
    }
}
