package dev.colonnade.internal.cuda;

import static dev.colonnade.internal.expr.Exprs.apply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.SequenceColumn;
import dev.colonnade.internal.cuda.emulator.Emulator;
import dev.colonnade.internal.expr.Bits;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.kernels.device.Device;
import dev.colonnade.internal.kernels.device.Wave;
import dev.colonnade.internal.kernels.loop.Loop;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Reductions and projections of every kind of input, over waves of every shape.
class RowsTest extends OnEmulator {
    private static final int[] LENGTHS = {1, 31, 32, 33, 63, 64, 65, 127, 128, 129, 511, 513, 4095, 4097, 8193};
    private static final Expr NUMBER = Exprs.column(0, DataType.INT);
    private static final Expr REAL = Exprs.column(1, DataType.DOUBLE);
    private static final Expr FLAG = Exprs.column(2, DataType.BOOLEAN);
    private static final Expr POSITION = Exprs.sequence(3);
    private static final Expr LOOKED_UP = Exprs.column(4, DataType.LONG);
    private static final Expr LOOKED_UP_FLAG = Exprs.column(5, DataType.BOOLEAN);

    private long nextPosition;

    /// Its doubles are small integers, whose sum is the same in any order.
    private Wave.Piece mixedPiece(int rows, boolean cache) {
        Column numbers = column(DataType.INT, rows, _ -> random.nextInt());
        int entries = random.nextInt(1, 100);

        Column positions = scope.add(new SequenceColumn(nextPosition, rows));
        List<Column> columns = List.of(
                random.nextBoolean() ? withNulls(numbers) : numbers,
                column(DataType.DOUBLE, rows, _ -> Bits.of((double) random.nextInt(-100, 100))),
                column(DataType.BOOLEAN, rows, _ -> random.nextInt(2)),
                random.nextBoolean() ? withNulls(positions) : positions,
                column(DataType.INT, rows, _ -> random.nextInt(entries)),
                column(DataType.BYTE, rows, _ -> random.nextInt(entries)));
        nextPosition += rows;
        columns.stream().filter(_ -> cache && random.nextInt(4) > 0).forEach(Column::markCached);
        return new Wave.Piece(
                rows,
                columns,
                Map.of(
                        4, column(DataType.LONG, entries, _ -> random.nextLong()),
                        5, column(DataType.BOOLEAN, entries, _ -> random.nextInt(2))));
    }

    /// Keeps some of the rows before one position, and faults at another.
    private static List<Loop.Scan> scans(long keepBefore, long faultAt) {
        Expr fault = apply(Op.EQUAL, POSITION, Exprs.parameter(Type.LONG, faultAt));
        Expr keep = Exprs.and(
                apply(Op.LESS, POSITION, Exprs.parameter(Type.LONG, keepBefore)),
                Exprs.and(Exprs.valid(0), Exprs.or(FLAG, apply(Op.XOR, LOOKED_UP_FLAG, Exprs.valid(3)))));
        return List.of(
                reducing(
                        fault, keep, NUMBER, REAL, Exprs.convert(REAL, Type.FLOAT), apply(Op.ADD, POSITION, LOOKED_UP)),
                storing(fault, keep, List.of(NUMBER, FLAG, REAL, POSITION, LOOKED_UP, LOOKED_UP_FLAG)));
    }

    private void assertAgrees(Device device, long keepBefore, Wave wave) {
        List<Loop.Scan> scans = scans(keepBefore, -1);
        assertReduces(device, scans.getFirst(), wave);
        assertProjects(device, scans.getLast(), wave);
    }

    @Test
    void lengthsAroundWarpsAndBlocks() {
        CudaDevice device = open();
        for (int rows : LENGTHS) {
            assertAgrees(device, Long.MAX_VALUE, new Wave(List.of(mixedPiece(rows, false))));
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {SMALL_DEVICE, 16 * SMALL_DEVICE})
    void piecesThatAreStreamedResidentOrBoth(long deviceBytes) {
        Wave wave = wave(
                IntStream.of(LENGTHS).flatMap(rows -> IntStream.of(rows, rows)),
                rows -> mixedPiece(rows, random.nextBoolean()));
        assertAgrees(open(deviceBytes), Long.MAX_VALUE, wave);
    }

    @Test
    void lengthsAroundASlice() {
        CudaDevice device = open(SMALL_DEVICE / 4);
        Set<Long> launches = new HashSet<>();
        for (int rows = 250; rows < 400; rows += 7) {
            long before = emulator.launches();
            assertAgrees(device, Long.MAX_VALUE, new Wave(List.of(mixedPiece(rows, false))));
            launches.add(emulator.launches() - before);
        }
        assertThat(launches).as("some fit one slice and some do not").hasSizeGreaterThan(1);
    }

    @Test
    void manySmallPiecesShareALaunch() {
        Wave wave = wave(random.ints(300, 1, 20), rows -> mixedPiece(rows, false));
        assertReduces(open(), scans(Long.MAX_VALUE, -1).getFirst(), wave);
        assertThat(emulator.launches()).as("the rows, then the partials").isEqualTo(2);
        assertThat(emulator.count(Emulator.Call.COPY))
                .as("tables, rows and totals")
                .isEqualTo(3);
    }

    @Test
    void noRowIsKept() {
        assertAgrees(open(), 0, new Wave(List.of(mixedPiece(1000, false))));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4999, 9999})
    void aFaultInARowThatIsNotKeptGivesNothing(int faultAt) {
        CudaDevice device = open(SMALL_DEVICE);
        Wave wave = wave(IntStream.of(5000, 5000), rows -> mixedPiece(rows, false));
        List<Loop.Scan> scans = scans(0, faultAt);
        assertThat(device.reduce(scans.getFirst(), wave)).isEmpty();
        assertThat(device.project(scans.getLast(), wave)).isEmpty();
        assertAgrees(device, Long.MAX_VALUE, wave);
    }

    @Test
    void aRowPastTheEndDoesNotFault() {
        assertReduces(open(), scans(Long.MAX_VALUE, 100).getFirst(), new Wave(List.of(mixedPiece(100, false))));
    }

    @Test
    void aProjectionWithoutColumnsCountsRows() {
        assertProjects(open(), storing(Exprs.FALSE, FLAG, List.of()), new Wave(List.of(mixedPiece(1000, false))));
    }

    @Test
    void aSumOfDoublesHasTheSameBitsInAnyOrderOfBlocks() {
        Wave wave = wave(column(DataType.DOUBLE, 50_000, _ -> Bits.of(random.nextGaussian())));
        Loop.Scan scan = reducing(Exprs.FALSE, Exprs.TRUE, Exprs.column(0, DataType.DOUBLE));
        long[] first = open().reduce(scan, wave).orElseThrow();
        emulator.seed(99);
        assertThat(open().reduce(scan, wave).orElseThrow()).isEqualTo(first);
    }
}
