package dev.colonnade.internal.kernels.offload;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.Range;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.kernels.dense.CoMoments;
import dev.colonnade.internal.kernels.dense.LinearMap;
import dev.colonnade.internal.kernels.device.Device;
import dev.colonnade.internal.kernels.device.DeviceProvider;
import dev.colonnade.internal.kernels.device.Wave;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.partition.BucketOrder;
import dev.colonnade.internal.kernels.partition.Buckets;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/// A device that can only sum its first column, and remembers the waves that it was given.
final class FakeDevice implements Device, DeviceProvider {
    /// The rows of each piece of each wave.
    final List<List<Integer>> waves = new ArrayList<>();

    int openings;
    int closings;
    Runnable whenOpened = () -> {};

    /// Runs before each wave. It may throw, or say that a row faulted.
    BooleanSupplier faults = () -> false;

    @Override
    public Optional<String> whyAbsent() {
        return Optional.empty();
    }

    @Override
    public Device open(int ordinal, MemoryBudget memory) {
        openings++;
        whenOpened.run();
        return this;
    }

    @Override
    public String describe() {
        return "fake";
    }

    @Override
    public boolean holds(Column column) {
        return false;
    }

    @Override
    public Optional<long[]> reduce(Loop.Scan scan, Wave wave) {
        waves.add(wave.pieces().stream().map(Wave.Piece::rows).toList());
        if (faults.getAsBoolean()) {
            return Optional.empty();
        }
        long sum = wave.pieces().stream()
                .mapToLong(piece -> sum(piece.columns().getFirst()))
                .sum();
        return Optional.of(new long[] {sum});
    }

    static long sum(Column column) {
        return IntStream.range(0, column.length()).mapToLong(column::bits).sum();
    }

    @Override
    public Optional<Batch> project(Loop.Scan scan, Wave wave) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Optional<Batch> group(Loop.Scan scan, List<Expr> key, List<Range> ranges, Wave wave) {
        throw new UnsupportedOperationException();
    }

    @Override
    public BucketOrder partition(FixedColumn hashes, Buckets buckets) {
        throw new UnsupportedOperationException();
    }

    @Override
    public CoMoments coMoments(Wave wave, double[] centre) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Batch multiply(Wave wave, LinearMap map) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {
        closings++;
    }
}
