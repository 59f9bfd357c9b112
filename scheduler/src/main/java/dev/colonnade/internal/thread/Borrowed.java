package dev.colonnade.internal.thread;

/// A job's own thread while it runs tasks. Unlike a worker, it can be interrupted, which closes a file for all its
/// users and which a user's function does not expect, and its stack may be short. So a task leaves it before it gets
/// that far.
public final class Borrowed {
    private static final ScopedValue<Boolean> IS_BORROWED = ScopedValue.newInstance();

    private Borrowed() {}

    private static final class WorkerNeededException extends RuntimeException {
        WorkerNeededException() {
            super("The task has to start again on a worker", null, false, false);
        }
    }

    static void run(Runnable work) {
        ScopedValue.where(IS_BORROWED, true).run(work);
    }

    /// Fails the task if its thread is borrowed. It then starts again on a worker, and that is its first attempt.
    public static void requireWorker() {
        if (IS_BORROWED.isBound()) {
            throw new WorkerNeededException();
        }
    }
}
