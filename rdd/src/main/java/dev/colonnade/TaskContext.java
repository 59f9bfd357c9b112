package dev.colonnade;

import dev.colonnade.internal.plan.Task;
import org.jspecify.annotations.Nullable;

/// Tells a function which task is calling it.
public final class TaskContext {
    private final Task task;

    private TaskContext(Task task) {
        this.task = task;
    }

    /// The calling thread's task, or null outside one, as in Spark.
    public static @Nullable TaskContext get() {
        Task task = Task.current();
        return task == null ? null : new TaskContext(task);
    }

    /// The calling thread's [#partitionId], or 0 outside a task.
    public static int getPartitionId() {
        TaskContext context = get();
        return context == null ? 0 : context.partitionId();
    }

    /// The partition that the task computes, of the last dataset in its stage.
    public int partitionId() {
        return task.attempt().partition();
    }

    /// How many times the task has failed before.
    public int attemptNumber() {
        return task.attempt().number();
    }

    /// Whether the job has failed or been cancelled, so that a slow function can give up.
    public boolean isInterrupted() {
        return task.attempt().isCancelled().getAsBoolean();
    }

    /// Has `resource` closed when the task ends, whether it succeeds or fails.
    public void closeOnCompletion(AutoCloseable resource) {
        task.closeAtTheEnd(resource);
    }
}
