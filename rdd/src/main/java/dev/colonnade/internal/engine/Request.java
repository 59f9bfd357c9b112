package dev.colonnade.internal.engine;

import dev.colonnade.internal.action.Rounds;
import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.plan.PlanNode;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// What a job is to do.
///
/// @param partitions those that the rounds go through, in order
/// @param isPreview whether it only looks ahead for another job, which will compute the same again and is the one that
///     accumulators count
public record Request<R extends @Nullable Object>(
        PlanNode plan, Rounds<R> rounds, List<Integer> partitions, boolean isPreview) {
    public static <R extends @Nullable Object> Request<R> of(PlanNode plan, Rounds<R> rounds) {
        return new Request<>(plan, rounds, Lists.generate(plan.partitions(), Integer::valueOf), false);
    }

    public Request<R> on(List<Integer> chosen) {
        chosen.forEach(partition -> Objects.checkIndex(partition, plan.partitions()));
        return new Request<>(plan, rounds, List.copyOf(chosen), isPreview);
    }

    public Request<R> asPreview() {
        return new Request<>(plan, rounds, partitions, true);
    }
}
