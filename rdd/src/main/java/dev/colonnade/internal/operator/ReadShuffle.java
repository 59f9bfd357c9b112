package dev.colonnade.internal.operator;

import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.SelfContained;

/// Gives a partition's rows as they arrive, in map order.
public record ReadShuffle() implements Operator.LikeItsInput, SelfContained {
    @Override
    public Elements open(Computation computation) {
        return computation.pile(0).keepingCodes().readForTheLastTime(computation.task());
    }

    @Override
    public String describe() {
        return "read";
    }
}
