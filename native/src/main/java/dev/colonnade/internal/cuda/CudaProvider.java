package dev.colonnade.internal.cuda;

import dev.colonnade.internal.cuda.blas.DenseAlgebra;
import dev.colonnade.internal.cuda.driver.Cuda;
import dev.colonnade.internal.cuda.driver.Driver;
import dev.colonnade.internal.kernels.device.Device;
import dev.colonnade.internal.kernels.device.DeviceProvider;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Scope;
import java.util.Optional;

/// Finds NVIDIA GPUs. No native library is loaded before [#open].
public final class CudaProvider implements DeviceProvider {
    @Override
    public Optional<String> whyAbsent() {
        return Cuda.whyAbsent();
    }

    @Override
    public Device open(int ordinal, MemoryBudget memory) {
        try (var scope = new Scope()) {
            Driver driver = scope.add(Cuda.openDriver(ordinal));
            return scope.handOver(new CudaDevice(driver, Cuda.openCompiler(), DenseAlgebra::open, memory));
        }
    }
}
