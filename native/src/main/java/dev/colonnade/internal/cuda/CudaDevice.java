package dev.colonnade.internal.cuda;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.Range;
import dev.colonnade.internal.cuda.blas.DenseAlgebra;
import dev.colonnade.internal.cuda.driver.CudaStream;
import dev.colonnade.internal.cuda.driver.Driver;
import dev.colonnade.internal.cuda.driver.KernelCompiler;
import dev.colonnade.internal.cuda.driver.KernelModule;
import dev.colonnade.internal.cuda.memory.DeviceMemory;
import dev.colonnade.internal.cuda.source.RowCode;
import dev.colonnade.internal.cuda.source.Template;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.kernels.dense.CoMoments;
import dev.colonnade.internal.kernels.dense.LinearMap;
import dev.colonnade.internal.kernels.device.Device;
import dev.colonnade.internal.kernels.device.DeviceException;
import dev.colonnade.internal.kernels.device.Wave;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.partition.BucketOrder;
import dev.colonnade.internal.kernels.partition.Buckets;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;

/// An NVIDIA GPU. No call may be running when it is closed.
public final class CudaDevice implements Device {
    /// Volta, the first whose warps can match values across lanes.
    private static final int MIN_COMPUTE_CAPABILITY = 70;

    private final Driver driver;
    private final Driver.Properties properties;
    private final Modules modules;
    private final Function<CudaStream, DenseAlgebra> algebras;
    private final DeviceMemory deviceMemory;
    private final MemoryBudget memory;
    private final AtomicBoolean closed = new AtomicBoolean();

    /// Takes over the driver, unless it throws.
    ///
    /// @param algebras opens cuBLAS, which only matrix products need
    /// @param memory where results are allocated
    /// @throws DeviceException if the GPU is too old
    public CudaDevice(
            Driver driver, KernelCompiler compiler, Function<CudaStream, DenseAlgebra> algebras, MemoryBudget memory) {
        this.algebras = algebras;
        this.driver = driver;
        this.memory = memory;
        properties = driver.properties();
        if (properties.computeCapability() < MIN_COMPUTE_CAPABILITY) {
            throw new DeviceException("The kernels need sm_%d or later, but this GPU is %s (sm_%d)"
                    .formatted(MIN_COMPUTE_CAPABILITY, properties.name(), properties.computeCapability()));
        }
        modules = new Modules(driver, compiler, properties.computeCapability());
        deviceMemory = new DeviceMemory(driver);
    }

    @Override
    public String describe() {
        return "%s (sm_%d, %d multiprocessors, %d MiB)"
                .formatted(
                        properties.name(),
                        properties.computeCapability(),
                        properties.multiprocessors(),
                        properties.totalMemory() >> 20);
    }

    @Override
    public boolean holds(Column column) {
        return deviceMemory.holds(column);
    }

    @Override
    public Optional<long[]> reduce(Loop.Scan scan, Wave wave) {
        return call(Template.REDUCE, scan, List.of(), wave, feed -> new ReduceCall(scan).run(feed));
    }

    @Override
    public Optional<Batch> project(Loop.Scan scan, Wave wave) {
        return call(Template.PROJECT, scan, List.of(), wave, feed -> {
            try (var results = new Results(ProjectCall.types(scan), scan.keep().isTrue() ? wave.rows() : 0, memory)) {
                return new ProjectCall(results).run(feed);
            }
        });
    }

    @Override
    public Optional<Batch> group(Loop.Scan scan, List<Expr> key, List<Range> ranges, Wave wave) {
        var packing = new KeyPacking(key, ranges);
        return call(
                Template.GROUP,
                scan,
                packing.words(),
                wave,
                feed -> new GroupCall(feed, packing, scan.writes().size(), memory).run(wave.rows()));
    }

    @Override
    public BucketOrder partition(FixedColumn hashes, Buckets buckets) {
        if (hashes.length() == 0) {
            return new BucketOrder(new int[0], new int[buckets.count() + 1]);
        }
        var wave = new Wave(List.of(new Wave.Piece(hashes.length(), List.of(hashes), Map.of())));
        return call(Template.PARTITION, PartitionCall.HASHES, List.of(), wave, new PartitionCall(buckets)::run);
    }

    @Override
    public CoMoments coMoments(Wave wave, double[] centre) {
        return callCublas(wave, centre, feed -> new GramCall(centre).run(feed, wave.rows()));
    }

    @Override
    public Batch multiply(Wave wave, LinearMap map) {
        double[] centre =
                IntStream.range(0, map.inputs()).mapToDouble(map::centre).toArray();
        return callCublas(wave, centre, feed -> new MultiplyCall(map, memory).run(feed, Math.toIntExact(wave.rows())));
    }

    private <T> T callCublas(Wave wave, double[] centre, Function<MatrixFeed, T> operation) {
        requireOpen();
        return deviceMemory.withWorkspace(
                workspace -> operation.apply(new MatrixFeed(wave, centre, workspace, algebras)));
    }

    private void requireOpen() {
        if (closed.get()) {
            throw new DeviceException("The device is closed");
        }
    }

    private <T> T call(Template template, Loop.Scan scan, List<Expr> key, Wave wave, Function<Feed, T> operation) {
        requireOpen();
        RowCode code = RowCode.of(scan, key, wave.codeTypes());
        KernelModule module = modules.get(template, code.text());
        return deviceMemory.withWorkspace(
                workspace -> operation.apply(new Feed(module, code, wave, workspace, properties.multiprocessors())));
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            deviceMemory.close();
            driver.close();
        }
    }
}
