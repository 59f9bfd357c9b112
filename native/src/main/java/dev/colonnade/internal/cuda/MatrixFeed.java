package dev.colonnade.internal.cuda;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.cuda.blas.DenseAlgebra;
import dev.colonnade.internal.cuda.blas.DeviceMatrix;
import dev.colonnade.internal.cuda.driver.CudaStream;
import dev.colonnade.internal.cuda.memory.Channel;
import dev.colonnade.internal.cuda.memory.Mirror;
import dev.colonnade.internal.cuda.memory.Workspace;
import dev.colonnade.internal.kernels.device.Wave;
import dev.colonnade.internal.memory.OffHeap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/// Brings a wave of doubles to cuBLAS, slice by slice, each as one matrix that is stored by columns. A centre is
/// subtracted on the way into pinned memory. Slices take turns on the channels, as a [Feed]'s do.
final class MatrixFeed {
    private final Wave wave;
    private final double[] centre;
    private final Workspace workspace;
    private final Function<CudaStream, DenseAlgebra> algebras;

    interface Operation {
        /// Queues the work on a slice. What it returns is run when that has ended, in the order of the slices.
        Runnable start(DeviceMatrix slice, DenseAlgebra algebra, Mirror output);
    }

    private record Rows(Wave.Piece piece, int from, int count) {}

    /// @param centre a number for each of the wave's columns
    MatrixFeed(Wave wave, double[] centre, Workspace workspace, Function<CudaStream, DenseAlgebra> algebras) {
        this.wave = wave;
        this.centre = centre;
        this.workspace = workspace;
        this.algebras = algebras;
    }

    Workspace workspace() {
        return workspace;
    }

    /// Each matrix has one more column than the wave, of ones. The streams are idle afterwards.
    ///
    /// @param resultColumns how many doubles the operation gives for each row
    void run(int resultColumns, Operation operation) {
        long rowBytes = (long) Double.BYTES * Math.max(centre.length + 1, resultColumns);
        List<Rows> slices = slices((int) Math.max(1, workspace.sliceBytes() / rowBytes));
        Deque<Runnable> running = new ArrayDeque<>();
        for (int turn = 0; turn < slices.size(); turn++) {
            if (running.size() == Workspace.CHANNELS) {
                running.remove().run();
            }
            running.add(start(slices.get(turn), workspace.channel(turn), operation));
        }
        running.forEach(Runnable::run);
    }

    private List<Rows> slices(int maxRows) {
        List<Rows> slices = new ArrayList<>();
        for (Wave.Piece piece : wave.pieces()) {
            for (int from = 0; from < piece.rows(); from += maxRows) {
                slices.add(new Rows(piece, from, Math.min(maxRows, piece.rows() - from)));
            }
        }
        return slices;
    }

    private Runnable start(Rows rows, Channel channel, Operation operation) {
        Runnable finish = operation.start(upload(rows, channel.input()), channel.algebra(algebras), channel.output());
        return () -> {
            channel.stream().synchronize();
            finish.run();
        };
    }

    private DeviceMatrix upload(Rows rows, Mirror input) {
        long columnBytes = DataType.DOUBLE.bytes(rows.count());
        int columns = centre.length + 1;
        input.reserve(columns * columnBytes);
        for (int column = 0; column < centre.length; column++) {
            long source = ((FixedColumn) rows.piece().columns().get(column)).values() + 8L * rows.from();
            long target = input.host(column * columnBytes);
            for (long at = 0; at < columnBytes; at += Double.BYTES) {
                OffHeap.putDouble(target + at, OffHeap.getDouble(source + at) - centre[column]);
            }
        }
        for (long at = 0; at < columnBytes; at += Double.BYTES) {
            OffHeap.putDouble(input.host(centre.length * columnBytes + at), 1);
        }
        input.upload(0, columns * columnBytes);
        return DeviceMatrix.byColumns(input.device(0), rows.count(), columns);
    }
}
