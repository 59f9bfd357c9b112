package dev.colonnade.internal.scheduler;

/// A task failed on its last attempt. The cause is what that attempt threw.
public final class TaskFailedException extends RuntimeException {
    private final int partition;

    public TaskFailedException(int partition, Throwable cause) {
        super("The task for partition " + partition + " failed", cause);
        this.partition = partition;
    }

    public int partition() {
        return partition;
    }
}
