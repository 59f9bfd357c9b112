package dev.colonnade.internal.spark.driver;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.util.AccumulatorV2;
import org.jspecify.annotations.Nullable;

/// Brings the report of each map task that succeeds to the driver. Such a task has no result of its own in Spark.
final class Mailbox extends AccumulatorV2<byte[], List<byte[]>> {
    private final List<byte[]> letters = new ArrayList<>();
    private transient volatile @Nullable Consumer<byte[]> receiver;

    /// Without a receiver reports are dropped, as are those of tasks that Spark runs again during a later job.
    void deliverTo(@Nullable Consumer<byte[]> receiver) {
        this.receiver = receiver;
    }

    @Override
    public void add(byte[] letter) {
        letters.add(letter);
    }

    @Override
    public void merge(AccumulatorV2<byte[], List<byte[]>> task) {
        Optional.ofNullable(receiver).ifPresent(task.value()::forEach);
    }

    @Override
    public List<byte[]> value() {
        return letters;
    }

    @Override
    public boolean isZero() {
        return letters.isEmpty();
    }

    @Override
    public void reset() {
        letters.clear();
    }

    @Override
    public Mailbox copy() {
        var copy = new Mailbox();
        copy.letters.addAll(letters);
        return copy;
    }

    @Override
    public boolean excludeFromHeartbeat() {
        return true;
    }
}
