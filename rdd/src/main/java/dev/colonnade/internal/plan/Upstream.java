package dev.colonnade.internal.plan;

import dev.colonnade.internal.scheduler.Dependency;
import dev.colonnade.internal.shuffle.Shuffler;

/// A dataset that another is computed from, and how its rows get there.
public sealed interface Upstream permits Upstream.Direct, Upstream.Regrouped, Exchange {
    PlanNode parent();

    /// As they are computed.
    record Direct(PlanNode parent) implements Upstream, Dependency.Narrow {}

    /// Sorted into buckets by the task that needs them, because they are in the right partition already.
    record Regrouped(PlanNode parent, Shuffler shuffler) implements Upstream, Dependency.Narrow {}
}
