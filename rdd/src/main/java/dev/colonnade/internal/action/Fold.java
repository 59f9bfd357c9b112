package dev.colonnade.internal.action;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.kernels.group.Combiner;
import dev.colonnade.internal.kernels.group.Combining;
import dev.colonnade.internal.lift.Lifted;
import dev.colonnade.internal.pipeline.CalledResults;
import dev.colonnade.internal.pipeline.Pending;
import dev.colonnade.internal.pipeline.Sink;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.FoldFunction;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.serial.Copies;
import dev.colonnade.internal.shape.Shape;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Folds a partition's elements, in order, into its own copy of a zero value.
public record Fold(Supplier<@Nullable Object> zeros, FoldFunction function)
        implements Action<@Nullable Object>, SelfContained {
    @Override
    public @Nullable Object run(StepReader elements, Task task) {
        var total = new Total(task);
        elements.drainInto(
                first -> total.sink(first, elements),
                total::addAll,
                shape -> shape instanceof Shape.Scalar scalar
                        && scalar.type() != DataType.OBJECT
                        && function.lift(shape, task) instanceof Combiner);
        return total.value;
    }

    private final class Total {
        private final Task task;
        private @Nullable Object value = zeros.get();
        private boolean isZero = true;

        Total(Task task) {
            this.task = task;
        }

        void addAll(CalledResults elements) {
            set(elements.fold(value, function.add()));
        }

        private void set(@Nullable Object total) {
            value = total;
            isZero = false;
        }

        Sink sink(Pending first, StepReader elements) {
            return switch (lift(first.program().result().shape())) {
                case Combiner combiner -> new FoldingSink(first, combiner, task, this::set);
                case Combining.ByCalling(Lifted.Fallback why) -> {
                    task.fallBack(function.name(), why);
                    yield elements.objectSink(first.program(), this::addAll);
                }
            };
        }

        /// Batches of a second shape carry on from the total so far.
        private Combining lift(Shape elements) {
            if (!Copies.isImmutable(value)) {
                return function.withMutableTotal();
            }
            return isZero
                    ? function.lift(elements, task)
                    : FoldFunction.from(function.name(), value, function.add()).lift(elements);
        }
    }
}
