package dev.colonnade.internal.cuda.blas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.cuda.blas.DeviceMatrix.Layout;
import dev.colonnade.internal.cuda.driver.CudaStream;
import dev.colonnade.internal.cuda.driver.Driver;
import dev.colonnade.internal.cuda.driver.LibraryPath;
import dev.colonnade.internal.cuda.emulator.Emulator;
import dev.colonnade.internal.cuda.emulator.Needs;
import dev.colonnade.internal.cuda.emulator.Tool;
import dev.colonnade.internal.kernels.device.DeviceException;
import dev.colonnade.internal.memory.OffHeap;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Needs(Tool.GXX)
class DenseAlgebraTest {
    private static final int BYTES = 1 << 12;

    private final Random random = new Random(1);
    private final Emulator emulator = new Emulator();
    private final Driver driver = emulator.openDriver();
    private final CudaStream stream = driver.newStream();
    private final long device = driver.allocate(BYTES).orElseThrow();
    private final long host = driver.allocatePinned(BYTES);

    private final DenseAlgebra algebra = FakeCublas.open(stream);
    private long used;

    @AfterEach
    void release() {
        try (driver;
                stream;
                algebra) {
            driver.free(device);
            driver.freePinned(host);
        }
        emulator.assertClean();
        assertThat(FakeCublas.liveHandles()).isZero();
    }

    static Stream<Arguments> layouts() {
        Layout[] all = Layout.values();
        return IntStream.range(0, 8).mapToObj(i -> Arguments.of(all[i & 1], all[i >> 1 & 1], all[i >> 2]));
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void multiplies(Layout ofLeft, Layout ofRight, Layout ofProduct) {
        DeviceMatrix left = randomMatrix(7, 3, ofLeft);
        DeviceMatrix right = randomMatrix(3, 5, ofRight);
        DeviceMatrix product = randomMatrix(7, 5, ofProduct);
        var expected = new double[7][5];
        for (int row = 0; row < 7; row++) {
            for (int column = 0; column < 5; column++) {
                for (int i = 0; i < 3; i++) {
                    expected[row][column] += get(left, row, i) * get(right, i, column);
                }
            }
        }
        onDevice(() -> algebra.multiply(left, right, product));
        assertThat(values(product)).isDeepEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void addsUpAGramMatrixChunkByChunk(Layout ofFirst, Layout ofSecond, Layout ofSum) {
        List<DeviceMatrix> chunks = List.of(randomMatrix(9, 4, ofFirst), randomMatrix(1, 4, ofSecond));
        DeviceMatrix sum = randomMatrix(4, 4, ofSum);
        double[][] expected = values(sum);
        for (DeviceMatrix chunk : chunks) {
            for (double[] row : values(chunk)) {
                for (int i = 0; i < 16; i++) {
                    expected[i / 4][i % 4] += row[i / 4] * row[i % 4];
                }
            }
        }
        onDevice(() -> chunks.forEach(chunk -> algebra.addGram(chunk, sum)));
        assertThat(values(sum)).isDeepEqualTo(expected);
    }

    @Test
    void refusesShapesThatDoNotFit() {
        DeviceMatrix matrix = randomMatrix(2, 3, Layout.ROW_MAJOR);
        assertThatThrownBy(() -> algebra.multiply(matrix, matrix, matrix))
                .hasMessage("2 by 3 times 2 by 3 does not give 2 by 3");
        assertThatThrownBy(() -> new DeviceMatrix(device, 2, 3, Layout.ROW_MAJOR, 2))
                .hasMessageContaining("stride");
        assertThatThrownBy(() -> new DeviceMatrix(device, 0, 3, Layout.ROW_MAJOR, 3))
                .hasMessageContaining("0 by 3");
    }

    @Test
    void namesTheCallThatFailed() {
        DeviceMatrix matrix = randomMatrix(1, 1, Layout.ROW_MAJOR);
        CudaStream gone = driver.newStream();
        try (var orphan = FakeCublas.open(gone)) {
            gone.close();
            assertThatThrownBy(() -> orphan.addGram(matrix, randomMatrix(1, 1, Layout.ROW_MAJOR)))
                    .isInstanceOf(DeviceException.class)
                    .hasMessage("cublasDgemm failed with CUBLAS_STATUS_EXECUTION_FAILED (13)");
        }
    }

    @Test
    void saysWhatIsMissing() {
        assertThatThrownBy(() -> DenseAlgebra.open(new LibraryPath(List.of()), stream))
                .isInstanceOf(DeviceException.class)
                .hasMessageContainingAll("libcublas.so.12", "libcublas.so.13");
    }

    private void onDevice(Runnable work) {
        stream.upload(host, device, BYTES);
        work.run();
        stream.download(device, host, BYTES);
        stream.synchronize();
    }

    /// Whole numbers, so that sums are exact, with a gap after each line. They are written to the host's copy.
    private DeviceMatrix randomMatrix(int rows, int columns, Layout layout) {
        int stride = (layout == Layout.COLUMN_MAJOR ? rows : columns) + 1 + random.nextInt(3);
        var matrix = new DeviceMatrix(device + used, rows, columns, layout, stride);
        for (int i = 0; i < stride * (layout == Layout.COLUMN_MAJOR ? columns : rows); i++) {
            OffHeap.putDouble(host + used, random.nextInt(1, 100));
            used += Double.BYTES;
        }
        return matrix;
    }

    private double get(DeviceMatrix matrix, int row, int column) {
        int index = matrix.layout() == Layout.COLUMN_MAJOR
                ? row + column * matrix.stride()
                : column + row * matrix.stride();
        return OffHeap.getDouble(host + matrix.address() - device + (long) index * Double.BYTES);
    }

    private double[][] values(DeviceMatrix matrix) {
        return IntStream.range(0, matrix.rows())
                .mapToObj(row -> IntStream.range(0, matrix.columns())
                        .mapToDouble(column -> get(matrix, row, column))
                        .toArray())
                .toArray(double[][]::new);
    }
}
