package dev.colonnade.internal.action;

import dev.colonnade.function.Function;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.ObjectInput;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.OwnCaptures;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.plan.Untyped;
import dev.colonnade.internal.plan.UserCode;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/// Gives a partition to a user's function.
public record CallOnPartition<T extends @Nullable Object, R extends @Nullable Object>(Function<Iterator<T>, R> function)
        implements Action<R> {
    @Override
    public Demand demand() {
        return Demand.OBJECTS;
    }

    @Override
    public R run(StepReader elements, Task task) {
        ObjectInput input = elements.objects();
        R result = UserCode.call(() -> OwnCaptures.of(function).call(Untyped.cast(input)));
        input.rethrowFailure();
        return result;
    }
}
