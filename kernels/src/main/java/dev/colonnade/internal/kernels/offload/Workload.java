package dev.colonnade.internal.kernels.offload;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.kernels.heap.HeapColumns;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/// What a loop costs per row, roughly, on a core and on a GPU. The constants are orders of magnitude for current
/// hardware, not measurements: they only have to tell a scan that a transfer would dwarf from one that it would not.
///
/// @param shape the same for loops that share a compiled kernel
/// @param columns the input columns that the loop reads
/// @param nanosPerRow of arithmetic, on one core
/// @param resultBytesPerRow what comes back from the device
record Workload(List<Op> shape, BitSet columns, double nanosPerRow, double resultBytesPerRow) {
    private static final double OPERATION_NANOS = 0.2;
    private static final double DIVISION_NANOS = 2;
    private static final double MATH_NANOS = 10;

    private static final double CORE_BYTES_PER_NANO = 10;

    /// One thread's share of the link, with its copy into pinned memory.
    private static final double TRANSFER_BYTES_PER_NANO = 4;

    /// How many times faster than a core the device reads and computes.
    private static final double DEVICE_SPEEDUP = 50;

    private static final double CALL_NANOS = 30_000;

    /// @param extraNanosPerRow what the core does besides the expressions
    static Workload of(List<Expr> exprs, double extraNanosPerRow, double resultBytesPerRow) {
        List<Expr> nodes = Graphs.ordered(exprs, HeapColumns::isNeededFor);
        double nanos =
                extraNanosPerRow + nodes.stream().mapToDouble(Workload::nanos).sum();
        return new Workload(nodes.stream().map(Expr::op).toList(), Graphs.columns(exprs), nanos, resultBytesPerRow);
    }

    private static double nanos(Expr node) {
        return switch (node.op()) {
            case MATH -> node.mathFunction().isRounding() ? OPERATION_NANOS : MATH_NANOS;
            case DIVIDE, REMAINDER, FLOOR_DIVIDE, FLOOR_MODULO, SQRT -> DIVISION_NANOS;
            default -> node.isKnown() ? 0 : OPERATION_NANOS;
        };
    }

    /// What a device reads of a column.
    static Column sent(Column column) {
        return column instanceof DictionaryColumn dictionary ? dictionary.codes() : column;
    }

    /// @param saving what the device gains on a batch, each time, once its cached columns are resident
    /// @param upload what making those resident costs, once
    record Estimate(double saving, double upload) {}

    Estimate estimate(Batch batch, Predicate<Column> isResident) {
        double read = 0;
        double streamed = 0;
        double uploaded = 0;
        for (int index = columns.nextSetBit(0); index >= 0; index = columns.nextSetBit(index + 1)) {
            Column column = sent(batch.column(index));
            read += column.bytes();
            if (!column.isCached() || !column.type().isFixed()) {
                streamed += column.bytes();
            } else if (!isResident.test(column)) {
                uploaded += column.bytes();
            }
        }
        double onCore = Math.max(read / CORE_BYTES_PER_NANO, nanosPerRow * batch.rows());
        double onDevice = CALL_NANOS
                + onCore / DEVICE_SPEEDUP
                + (streamed + resultBytesPerRow * batch.rows()) / TRANSFER_BYTES_PER_NANO;
        return new Estimate(onCore - onDevice, uploaded / TRANSFER_BYTES_PER_NANO);
    }
}
