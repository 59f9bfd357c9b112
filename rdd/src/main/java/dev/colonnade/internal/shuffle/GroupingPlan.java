package dev.colonnade.internal.shuffle;

import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.group.Aggregator;
import dev.colonnade.internal.kernels.group.Combiner;
import dev.colonnade.internal.kernels.group.Combining;
import dev.colonnade.internal.lift.Lifted;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.shape.Shape;
import java.util.function.Function;

/// How a program's pairs can be combined by key.
public sealed interface GroupingPlan {
    /// Off the heap, by generated code.
    record InColumns(Program pairs, Combiner combiner) implements GroupingPlan {}

    /// In a `HashMap`, because only the keys' own `equals` can compare them.
    record ByObjectKey() implements GroupingPlan {}

    /// In a `HashMap`, because the function has to be called.
    record ByCalling(Lifted.Fallback why) implements GroupingPlan {}

    static GroupingPlan of(Program program, Function<Shape, Combining> lift) {
        Program pairs = Pairs.inColumns(program).orElse(null);
        if (pairs == null) {
            return new ByObjectKey();
        }
        return switch (lift.apply(Pairs.value(pairs.result()).shape())) {
            case Combining.ByCalling(Lifted.Fallback why) -> new ByCalling(why);
            case Combiner combiner ->
                Aggregator.canGroup(Pairs.key(pairs.result()).shape())
                        ? new InColumns(pairs, combiner)
                        : new ByObjectKey();
        };
    }
}
