package dev.colonnade.internal.engine;

import dev.colonnade.internal.plan.Tallies;
import dev.colonnade.internal.report.TaskTrace;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What a task gives back: its action's result, how it ran, and what it added to accumulators.
record Outcome<R extends @Nullable Object>(R value, TaskTrace trace, List<Tallies.Tally> tallies)
        implements Serializable {}
