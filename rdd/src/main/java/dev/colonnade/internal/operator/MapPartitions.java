package dev.colonnade.internal.operator;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.lift.Lifter;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.ObjectInput;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.OwnCaptures;
import dev.colonnade.internal.plan.UserCode;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/// Calls a user's function on whole partitions: one of each input, of the same number.
///
/// @param lambda the user's own function, which `function` calls
public record MapPartitions(String name, Serializable lambda, int inputs, Body function) implements Operator {
    public interface Body extends Serializable {
        Iterator<?> call(int partition, List<? extends Iterator<?>> inputs) throws Exception;
    }

    @Override
    public Elements open(Computation computation) {
        List<ObjectInput> partitions = IntStream.range(0, inputs)
                .mapToObj(input -> computation.input(input, Demand.OBJECTS).objects())
                .toList();
        Iterator<?> results = UserCode.call(() -> requireNonNull(
                OwnCaptures.of(function).call(computation.partition(), partitions),
                () -> "The function given to " + name + " returned null"));
        return ObjectInput.resultsFrom(partitions, results);
    }

    @Override
    public String describe() {
        return "called on partitions: " + name + " " + Lifter.locate(lambda) + (inputs > 1 ? ", of" : "");
    }
}
