package dev.colonnade.internal.engine;

import dev.colonnade.internal.block.Block;
import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.block.BlockStore;
import dev.colonnade.internal.block.Chunk;
import dev.colonnade.internal.cache.Cached;
import dev.colonnade.internal.plan.SelfContained;
import java.util.List;

/// Tells whether a stage computes so little that the job's own thread should do it: a few [SelfContained] operators on
/// few rows, which are columns.
final class SlightWork {
    /// Of all the stage's tasks together.
    private static final int MAX_ROWS = 16_384;

    /// Each block has to be looked at.
    private static final int MAX_BLOCKS = 64;

    /// Operators nest on a stack whose size is not known.
    private static final int MAX_VERTICES = 32;

    private static final double TOO_MUCH = Double.POSITIVE_INFINITY;

    private SlightWork() {}

    static boolean covers(List<Vertex> vertices, BlockStore blocks) {
        if (vertices.size() > MAX_VERTICES) {
            return false;
        }
        double[] rows = new double[vertices.size()];
        for (int position = 0; position < rows.length; position++) {
            rows[position] = rowsRead(vertices.get(position), rows, blocks);
        }
        return rows[rows.length - 1] <= MAX_ROWS;
    }

    /// @param earlier the same for the vertices before it
    private static double rowsRead(Vertex vertex, double[] earlier, BlockStore blocks) {
        if (vertex.operator() instanceof Cached(BlockSet set, int partitions) && blocks.contains(set.block(0))) {
            return rowsIn(set, partitions, blocks);
        }
        if (!(vertex.operator() instanceof SelfContained)) {
            return TOO_MUCH;
        }
        double rows = vertex.inputs().isEmpty() ? vertex.operator().roughRows(new double[0]) : 0;
        for (Vertex.Edge input : vertex.inputs()) {
            rows += switch (input) {
                case Vertex.Edge.Direct edge -> earlier[edge.vertex()];
                case Vertex.Edge.Regrouped edge -> earlier[edge.vertex()];
                case Vertex.Edge.Shuffled edge -> rowsIn(edge.blocks(), edge.mapTasks(), blocks);
            };
        }
        return rows;
    }

    private static double rowsIn(BlockSet set, int partitions, BlockStore blocks) {
        double rows = partitions > MAX_BLOCKS ? TOO_MUCH : 0;
        for (int partition = 0; partition < partitions && rows <= MAX_ROWS; partition++) {
            try (Block block = blocks.lease(set.block(partition)).orElse(null)) {
                rows += block == null || block.hasObjects() ? TOO_MUCH : rowsIn(block);
            }
        }
        return rows;
    }

    private static long rowsIn(Block block) {
        long rows = 0;
        for (Chunk chunk : block.chunks()) {
            rows += chunk.rows(0, chunk.segments());
        }
        return rows;
    }
}
