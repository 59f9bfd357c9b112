package dev.colonnade.cli;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/// While it is open, Ctrl-C interrupts the thread that opened it, and the JVM waits for that thread to clean up.
final class Interruption implements AutoCloseable {
    /// A thread that is writing to a pipe that nobody reads would never finish.
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Thread worker = Thread.currentThread();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread hook = new Thread(this::interrupt, "colonnade-interruption");
    private volatile boolean hasHappened;

    Interruption() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    boolean hasHappened() {
        return hasHappened;
    }

    private void interrupt() {
        hasHappened = true;
        worker.interrupt();
        try {
            closed.await(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        closed.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The JVM is stopping already.
        }
    }
}
