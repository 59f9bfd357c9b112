package dev.colonnade.internal.cuda.blas;

import dev.colonnade.internal.cuda.blas.Cublas.Operand;
import dev.colonnade.internal.cuda.blas.DeviceMatrix.Layout;
import dev.colonnade.internal.cuda.driver.CudaStream;
import dev.colonnade.internal.cuda.driver.LibraryPath;
import dev.colonnade.internal.kernels.device.DeviceException;
import dev.colonnade.internal.memory.Resource;
import jcuda.jcublas.cublasOperation;
import jcuda.jcublas.cublasStatus;

/// Products of matrices in device memory. For one thread at a time.
///
/// The work joins a stream, so a result is ready once that is synchronized. A result must not overlap an operand.
/// Close this before the stream.
public final class DenseAlgebra implements Resource {
    private final Cublas cublas;
    private final CudaStream stream;
    private final long handle;
    private boolean closed;

    private DenseAlgebra(Cublas cublas, CudaStream stream, long handle) {
        this.cublas = cublas;
        this.stream = stream;
        this.handle = handle;
    }

    /// @throws DeviceException if cuBLAS is missing or does not start
    public static DenseAlgebra open(CudaStream stream) {
        return open(LibraryPath.ofThisMachine(), stream);
    }

    /// Like [#open(CudaStream)], with cuBLAS from other folders.
    public static DenseAlgebra open(LibraryPath libraries, CudaStream stream) {
        Cublas cublas = libraries
                .find("libcublas.so.12")
                .<Cublas>map(Cublas12::new)
                .or(() -> libraries.find("libcublas.so.13").map(Cublas13::new))
                .orElseThrow(() -> new DeviceException(
                        "cuBLAS is not installed (neither libcublas.so.12 nor libcublas.so.13 was found)"));
        long nativeStream = stream.bind();
        var handle = new long[1];
        check("cublasCreate", cublas.create(handle));
        var algebra = new DenseAlgebra(cublas, stream, handle[0]);
        int status = cublas.setStream(handle[0], nativeStream);
        if (status != cublasStatus.CUBLAS_STATUS_SUCCESS) {
            try (algebra) {
                check("cublasSetStream", status);
            }
        }
        return algebra;
    }

    /// `product = left * right`, whatever the product's memory held.
    public void multiply(DeviceMatrix left, DeviceMatrix right, DeviceMatrix product) {
        gemm(left, right, 0, product);
    }

    /// `sum += transpose(matrix) * matrix`, in both triangles. Adding lets the rows come a chunk at a time.
    public void addGram(DeviceMatrix matrix, DeviceMatrix sum) {
        gemm(matrix.transposed(), matrix, 1, sum);
    }

    /// Like a stream's, it does not throw because the device has failed.
    @Override
    public void close() {
        if (!closed) {
            closed = true;
            try {
                stream.bind();
            } catch (DeviceException _) {
                // The handle also holds memory on the host.
            }
            cublas.destroy(handle);
        }
    }

    private void gemm(DeviceMatrix left, DeviceMatrix right, double beta, DeviceMatrix result) {
        if (closed) {
            throw new IllegalStateException("cuBLAS is closed");
        }
        if (left.columns() != right.rows() || result.rows() != left.rows() || result.columns() != right.columns()) {
            throw new IllegalArgumentException(
                    "%s times %s does not give %s".formatted(left.shape(), right.shape(), result.shape()));
        }
        if (result.layout() == Layout.ROW_MAJOR) {
            // cuBLAS writes only by columns. The transpose of a product is the transposes' product in reverse.
            gemm(right.transposed(), left.transposed(), beta, result.transposed());
            return;
        }
        stream.bind();
        check(
                "cublasDgemm",
                cublas.dgemm(
                        handle,
                        result.rows(),
                        result.columns(),
                        left.columns(),
                        operand(left),
                        operand(right),
                        beta,
                        result.address(),
                        result.stride()));
    }

    /// To cuBLAS, a matrix stored by rows is the transpose of one stored by columns.
    private static Operand operand(DeviceMatrix matrix) {
        int operation =
                matrix.layout() == Layout.COLUMN_MAJOR ? cublasOperation.CUBLAS_OP_N : cublasOperation.CUBLAS_OP_T;
        return new Operand(operation, matrix.address(), matrix.stride());
    }

    private static void check(String call, int status) {
        if (status != cublasStatus.CUBLAS_STATUS_SUCCESS) {
            throw new DeviceException(call + " failed with " + cublasStatus.stringFor(status) + " (" + status + ")");
        }
    }
}
