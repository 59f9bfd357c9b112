package dev.colonnade.internal.cuda.memory;

import dev.colonnade.internal.cuda.blas.DenseAlgebra;
import dev.colonnade.internal.cuda.driver.CudaStream;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A stream with the buffers for one launch at a time. Streams and pinned memory are slow to make, so calls reuse them.
public final class Channel {
    private final CudaStream stream;
    private final Mirror input;
    private final Mirror output;
    private @Nullable DenseAlgebra algebra;

    Channel(DeviceMemory memory) {
        stream = memory.driver.newStream();
        input = new Mirror(memory, stream);
        output = new Mirror(memory, stream);
    }

    public CudaStream stream() {
        return stream;
    }

    public Mirror input() {
        return input;
    }

    public Mirror output() {
        return output;
    }

    /// cuBLAS on this channel's stream. It is slow to start, so it is opened once.
    public DenseAlgebra algebra(Function<CudaStream, DenseAlgebra> open) {
        if (algebra == null) {
            algebra = open.apply(stream);
        }
        return algebra;
    }

    void releaseDevice() {
        input.releaseDevice();
        output.releaseDevice();
    }

    /// Waits for any work in flight before it frees what that may use.
    void close() {
        if (algebra != null) {
            algebra.close();
        }
        stream.close();
        releaseDevice();
        input.freeHost();
        output.freeHost();
    }
}
