package dev.colonnade.internal.thread;

import dev.colonnade.internal.memory.Resource;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/// A fixed number of places in which to run a task, and as many threads. A job's own thread may take a free place too.
public final class Workers implements Resource {
    /// Operators nest, and so do the objects that a spill serializes. Only what is used takes memory.
    private static final long STACK_BYTES = 32 << 20;

    private final ExecutorService pool;
    private final Semaphore places;

    public Workers(int count) {
        this.pool = Executors.newFixedThreadPool(count, Workers::newThread);
        this.places = new Semaphore(count, true);
    }

    private static Thread newThread(Runnable work) {
        return Thread.ofPlatform()
                .name("colonnade-worker")
                .stackSize(STACK_BYTES)
                .daemon()
                .unstarted(work);
    }

    /// Runs `work` on a worker, after what was given earlier.
    public void execute(Runnable work) {
        pool.execute(() -> {
            places.acquireUninterruptibly();
            runInPlace(work);
        });
    }

    /// Runs `work` on the calling thread, unless it would have to wait for a place or keep a worker from one.
    public void tryHere(Runnable work) {
        if (!places.hasQueuedThreads() && places.tryAcquire()) {
            runInPlace(() -> Borrowed.run(work));
        }
    }

    private void runInPlace(Runnable work) {
        try {
            work.run();
        } finally {
            places.release();
        }
    }

    @Override
    public void close() {
        pool.close();
    }
}
