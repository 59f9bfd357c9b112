package dev.colonnade;

import dev.colonnade.function.Function;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.operator.Sample;
import dev.colonnade.internal.operator.Sampler;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.Untyped;
import dev.colonnade.internal.planner.KeyedPlans;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/// A dataset of any elements. Records, pairs, enums, boxes, strings, dates and times are kept in columns.
public final class Rdd<T extends @Nullable Object> extends RddLike<T, Rdd<T>> {
    Rdd(Engine engine, PlanNode plan) {
        super(engine, plan);
    }

    @Override
    Rdd<T> with(PlanNode plan) {
        return rdd(plan);
    }

    /// The elements in the natural order of what `key` gives for them. See [PairRdd#sortByKey()].
    public <K extends @Nullable Object> Rdd<T> sortBy(Function<T, K> key, boolean ascending, int partitions) {
        return this.<K, T>pairs(KeyedPlans.keyBy("sortBy", plan(), key))
                .sortByKey(ascending, partitions)
                .values();
    }

    /// Like [#randomSplit(double[], long)], with a random seed.
    public Rdd<T>[] randomSplit(double[] weights) {
        return randomSplit(weights, new SplittableRandom().nextLong());
    }

    /// A dataset for each weight, which gets that share of the elements. Each element is in exactly one.
    public Rdd<T>[] randomSplit(double[] weights, long seed) {
        return Untyped.cast(Sampler.split(weights, seed).stream()
                .map(share -> with(plan().then(new Sample(share), true)))
                .toArray(Rdd[]::new));
    }
}
