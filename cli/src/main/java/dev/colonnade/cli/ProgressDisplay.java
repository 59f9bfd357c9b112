package dev.colonnade.cli;

import dev.colonnade.Progress;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;

/// A bar that appears once work has taken a while, follows the running stage, and leaves no trace.
final class ProgressDisplay implements AutoCloseable {
    private static final Duration REFRESH = Duration.ofMillis(200);
    private static final int WIDTH = 60;
    private static final String ERASE_LINE = "\r\033[K";

    private final Supplier<Progress> progress;
    private final PrintStream terminal;
    private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
    private final CountDownLatch closed = new CountDownLatch(1);

    ProgressDisplay(Supplier<Progress> progress, PrintStream terminal, Duration delay) {
        this.progress = progress;
        this.terminal = terminal;
        Thread.ofPlatform().name("colonnade-progress").daemon().start(() -> showAfter(delay));
    }

    private void showAfter(Duration delay) {
        try {
            if (!isClosedWithin(delay)) {
                show();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } finally {
            stopped.complete(true);
        }
    }

    private boolean isClosedWithin(Duration time) throws InterruptedException {
        return closed.await(time.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void show() throws InterruptedException {
        try (ProgressBar bar = ProgressBar.builder()
                .setTaskName("Tasks")
                .setStyle(ProgressBarStyle.ASCII)
                .hideEta()
                .continuousUpdate()
                .setUpdateIntervalMillis((int) REFRESH.toMillis())
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                .build()) {
            do {
                Progress now = progress.get();
                if (now.tasksTotal() > 0) {
                    bar.maxHint(now.tasksTotal()).stepTo(now.tasksDone());
                }
            } while (!isClosedWithin(REFRESH));
        }
        synchronized (this) {
            terminal.print(ERASE_LINE);
            terminal.flush();
        }
    }

    /// The library calls this from a thread of its own.
    private synchronized void draw(String line) {
        if (closed.getCount() > 0) {
            terminal.print(ERASE_LINE + line);
            terminal.flush();
        }
    }

    /// Returns when the bar is gone, also on a thread that has been interrupted.
    @Override
    public void close() {
        closed.countDown();
        stopped.join();
    }
}
