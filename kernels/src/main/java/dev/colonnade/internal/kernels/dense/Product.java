package dev.colonnade.internal.kernels.dense;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.memory.OffHeap;
import java.util.Arrays;

/// Multiplies batches by a [LinearMap] on the CPU. A step of each sum is an input, and a panel holds eight rows. For
/// one thread.
public final class Product {
    /// Enough of each column at a time for the processor to see that it is read in order.
    private static final int BLOCK_ROWS = 128;

    private static final long PANEL_BYTES = (long) Tiles.SIZE * Double.BYTES;

    private final LinearMap map;
    private final double[][] panels;
    private final double[][] results = new double[Tiles.panels(BLOCK_ROWS)][Tiles.SIZE * Tiles.SIZE];

    public Product(LinearMap map) {
        this.map = map;
        this.panels = new double[results.length][map.inputs() * Tiles.SIZE];
    }

    /// Writes every row of `outputs`. Both batches are as long, and have `DOUBLE` columns whose nulls are ignored.
    public void multiply(Batch inputs, Batch outputs, Tiles tiles) {
        for (int from = 0; from < inputs.rows(); from += BLOCK_ROWS) {
            int rows = Math.min(BLOCK_ROWS, inputs.rows() - from);
            for (int input = 0; input < map.inputs(); input++) {
                pack(address(inputs, input, from), rows, input);
            }
            for (int output = 0; output < map.outputs(); output++) {
                if (output % Tiles.SIZE == 0) {
                    multiply(map.panel(output / Tiles.SIZE), rows, tiles);
                }
                unpack(output % Tiles.SIZE, rows, address(outputs, output, from));
            }
        }
    }

    private static long address(Batch batch, int column, int row) {
        return ((FixedColumn) batch.column(column)).values() + 8L * row;
    }

    /// Whole panels have a loop of constant length, which HotSpot unrolls.
    private void pack(long values, int rows, int input) {
        double centre = map.centre(input);
        int whole = rows / Tiles.SIZE;
        for (int panel = 0; panel < whole; panel++) {
            subtract(values + PANEL_BYTES * panel, Tiles.SIZE, centre, panels[panel], input * Tiles.SIZE);
        }
        if (rows % Tiles.SIZE > 0) {
            subtract(values + PANEL_BYTES * whole, rows % Tiles.SIZE, centre, panels[whole], input * Tiles.SIZE);
        }
    }

    private static void subtract(long values, int count, double centre, double[] target, int at) {
        for (int index = 0; index < count; index++) {
            target[at + index] = OffHeap.getDouble(values + 8L * index) - centre;
        }
    }

    private void multiply(double[] weights, int rows, Tiles tiles) {
        for (int panel = 0; panel < Tiles.panels(rows); panel++) {
            Arrays.fill(results[panel], 0);
            tiles.multiplyAdd(weights, panels[panel], map.inputs(), results[panel]);
        }
    }

    private void unpack(int rowOfTile, int rows, long values) {
        for (int row = 0; row < rows; row++) {
            OffHeap.putDouble(values + 8L * row, results[row / Tiles.SIZE][rowOfTile * Tiles.SIZE + row % Tiles.SIZE]);
        }
    }
}
