package dev.colonnade.internal.engine;

import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/// An action on a thread of its own. Cancelling it always interrupts that thread, which is what stops a job.
public final class BackgroundJob<T extends @Nullable Object> extends FutureTask<T> {
    private BackgroundJob(Callable<T> action) {
        super(action);
    }

    public static <T extends @Nullable Object> Future<T> start(Callable<T> action) {
        Engine.refuseInsideTask("run a job");
        var job = new BackgroundJob<T>(action);
        Thread.ofPlatform().name("colonnade-job").daemon().start(job);
        return job;
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return super.cancel(true);
    }
}
