package dev.colonnade.internal.cuda.engine;

import dev.colonnade.internal.cuda.emulator.Needs;
import dev.colonnade.internal.cuda.emulator.Nvcc;
import dev.colonnade.internal.cuda.emulator.Tool;
import dev.colonnade.internal.kernels.ConformanceTest;
import dev.colonnade.internal.kernels.FaultTest;
import dev.colonnade.internal.kernels.MatrixTest;
import dev.colonnade.internal.kernels.MomentsReducerTest;
import dev.colonnade.internal.kernels.RandomGraphTest;
import dev.colonnade.internal.kernels.ReducerTest;
import dev.colonnade.internal.kernels.group.AggregatorTest;
import dev.colonnade.internal.kernels.group.FoldingTest;
import dev.colonnade.internal.kernels.partition.BucketSorterTest;
import dev.colonnade.internal.kernels.testing.Fixture;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestClassOrder;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/// The suite that the CPU's backends pass, on the emulator. Then NVIDIA's compiler gets every kernel that it ran.
@Needs(Tool.GXX)
@TestClassOrder(ClassOrderer.OrderAnnotation.class)
final class CudaConformanceTest {
    private static final Set<String> SOURCES = ConcurrentHashMap.newKeySet();

    /// Gives each test a device of its own.
    static final class OwnDevice implements BeforeEachCallback, AfterEachCallback {
        private static final ExtensionContext.Namespace BACKENDS = ExtensionContext.Namespace.create(OwnDevice.class);

        @Override
        public void beforeEach(ExtensionContext test) {
            var backend = new CudaBackend();
            test.getStore(BACKENDS).put(CudaBackend.class, backend);
            ((Fixture) test.getRequiredTestInstance()).runOn(backend);
        }

        @Override
        public void afterEach(ExtensionContext test) {
            try (CudaBackend backend = test.getStore(BACKENDS).remove(CudaBackend.class, CudaBackend.class)) {
                SOURCES.addAll(backend.sources());
            }
        }
    }

    @Nested
    @Order(1)
    @ExtendWith(OwnDevice.class)
    final class Emulated {
        @Nested
        @Execution(ExecutionMode.CONCURRENT)
        final class Lambdas extends ConformanceTest {}

        @Nested
        @Execution(ExecutionMode.CONCURRENT)
        final class Faults extends FaultTest {}

        @Nested
        @Execution(ExecutionMode.CONCURRENT)
        final class Reductions extends ReducerTest {}

        @Nested
        @Execution(ExecutionMode.CONCURRENT)
        final class Statistics extends MomentsReducerTest {}

        @Nested
        @Execution(ExecutionMode.CONCURRENT)
        final class Groups extends AggregatorTest {}

        @Nested
        @Execution(ExecutionMode.CONCURRENT)
        final class Folds extends FoldingTest {}

        @Nested
        @Execution(ExecutionMode.CONCURRENT)
        final class Buckets extends BucketSorterTest {}

        @Nested
        final class Matrices extends MatrixTest {}

        /// With fewer seeds, since each one is six kernels to compile twice.
        @Nested
        @Execution(ExecutionMode.CONCURRENT)
        class RandomGraphs extends RandomGraphTest {
            protected static IntStream seeds() {
                return IntStream.range(0, 4);
            }

            protected static IntStream fewSeeds() {
                return IntStream.of(1);
            }

            protected static IntStream largeSeeds() {
                return IntStream.of(1);
            }
        }
    }

    @Nested
    @Order(2)
    @Needs(Tool.NVCC)
    final class Afterwards {
        @Test
        void everyKernelCompilesForSm90() {
            Nvcc.compile(SOURCES);
        }
    }
}
