package dev.colonnade;

import dev.colonnade.internal.plan.SharedTotal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A list of all that was added.
public final class CollectionAccumulator<T extends @Nullable Object> extends Accumulator<T, List<T>> {
    private final SharedTotal<List<T>> total = new SharedTotal<>(ArrayList::new, List::addAll);

    CollectionAccumulator(@Nullable String name) {
        super(name);
    }

    @Override
    SharedTotal<?> total() {
        return total;
    }

    @Override
    public void add(T value) {
        total.update(list -> list.add(value));
    }

    @Override
    public List<T> value() {
        return total.read(list -> Collections.unmodifiableList(new ArrayList<>(list)));
    }

    @Override
    public boolean isZero() {
        return total.read(List::isEmpty);
    }
}
