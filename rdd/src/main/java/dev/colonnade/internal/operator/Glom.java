package dev.colonnade.internal.operator;

import dev.colonnade.internal.action.Collect;
import dev.colonnade.internal.action.Collected;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.ListReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import java.util.List;

/// Makes one list of each partition.
public record Glom() implements Operator {
    @Override
    public Elements open(Computation computation) {
        Collected all = Collect.ALL.run(computation.input(0, Collect.ALL.demand()), computation.task());
        return new ListReader(List.of(Collected.concatenate(List.of(all))), 0, 1);
    }

    @Override
    public String describe() {
        return "glom";
    }
}
