package dev.colonnade.internal.action;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.expr.Bits;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Task;
import java.util.Arrays;
import java.util.stream.IntStream;

/// Counts doubles between rising edges. A bucket includes its lower edge, and the last one its upper edge too.
@SuppressWarnings("ArrayRecordComponent")
public record Histogram(double[] edges) implements Action<long[]>, SelfContained {
    public Histogram {
        if (edges.length < 2 || IntStream.range(1, edges.length).anyMatch(edge -> !(edges[edge - 1] <= edges[edge]))) {
            throw new IllegalArgumentException("A histogram needs two or more edges, in rising order");
        }
    }

    public static double[] evenEdges(double min, double max, int buckets) {
        double[] edges = new double[buckets + 1];
        double span = max - min;
        // Spark's own arithmetic, for the same edges, unless it would overflow.
        Arrays.setAll(
                edges,
                edge -> Double.isFinite(span * buckets)
                        ? min + edge * span / buckets
                        : min / buckets * (buckets - edge) + max / buckets * edge);
        edges[0] = min;
        edges[buckets] = max;
        return edges;
    }

    @Override
    public long[] run(StepReader elements, Task task) {
        long[] counts = new long[edges.length - 1];
        elements.rows().forEach(rows -> {
            Column values = Doubles.column(rows);
            double bucketsPerUnit = counts.length / (edges[counts.length] - edges[0]);
            for (int row = 0; row < rows.count(); row++) {
                double value = Bits.toDouble(values.bits(row));
                if (value >= edges[0] && value <= edges[counts.length]) {
                    // Right if the edges are even, and then the branch is predictable.
                    int guess = Math.min((int) ((value - edges[0]) * bucketsPerUnit), counts.length - 1);
                    counts[edges[guess] <= value && value < edges[guess + 1] ? guess : bucket(value)]++;
                }
            }
        });
        return counts;
    }

    /// The last bucket whose lower edge is not above the value.
    private int bucket(double value) {
        int low = 0;
        for (int length = edges.length - 1; length > 1; length -= length / 2) {
            low = edges[low + length / 2] <= value ? low + length / 2 : low;
        }
        return low;
    }
}
