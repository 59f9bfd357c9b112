package dev.colonnade.internal.spark.executor;

import dev.colonnade.internal.arrow.BatchBytes;
import dev.colonnade.internal.block.Block;
import dev.colonnade.internal.block.BlockWriter;
import dev.colonnade.internal.block.Chunk;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.spark.closure.Bytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import scala.Tuple2;

/// The records of a shuffle. Each has one partition's segments of one chunk:
///
/// ```
/// map task | chunk | length, shape | count, offsets of the segments | the rows, as BatchBytes
/// ```
final class Pieces {
    private Pieces() {}

    /// The pieces of a map task's block, each with its partition. The block is borrowed until the last is taken.
    static Iterator<Tuple2<Integer, byte[]>> cut(
            Block block, Assignment.Output output, int mapTask, MemoryBudget memory) {
        Map<Shape, byte[]> shapes = new HashMap<>();
        int partitions = output.partitions();
        return LongStream.range(0, (long) block.chunks().size() * partitions)
                .mapToObj(index -> {
                    int position = (int) (index / partitions);
                    int partition = (int) (index % partitions);
                    Chunk chunk = block.chunks().get(position);
                    int from = output.first(partition, chunk);
                    int to = output.first(partition + 1, chunk);
                    if (chunk.rows(from, to) == 0) {
                        return Optional.<Tuple2<Integer, byte[]>>empty();
                    }
                    byte[] shape = shapes.computeIfAbsent(chunk.shape(), Bytes::of);
                    long rank = ((long) mapTask << Integer.SIZE) | position;
                    return Optional.of(new Tuple2<>(partition, piece(rank, shape, chunk, from, to, memory)));
                })
                .flatMap(Optional::stream)
                .iterator();
    }

    private static byte[] piece(long rank, byte[] shape, Chunk chunk, int from, int to, MemoryBudget memory) {
        byte[] rows;
        try (Chunk.Piece piece = chunk.read(from, to);
                Batch batch = piece.batch().range(piece.from(), piece.to(), memory)) {
            rows = BatchBytes.write(batch, memory);
        }
        int offsets = to - from + 1;
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES + Integer.BYTES * (2 + offsets) + shape.length + rows.length);
        bytes.putLong(rank).putInt(shape.length).put(shape).putInt(offsets);
        for (int segment = from; segment <= to; segment++) {
            bytes.putInt(chunk.rows(from, segment));
        }
        return bytes.put(rows).array();
    }

    /// Makes chunks of pieces.
    static final class Reader {
        private final BlockWriter block;
        private final MemoryBudget memory;
        private final Map<ByteBuffer, Shape> shapes = new HashMap<>();

        Reader(BlockWriter block, MemoryBudget memory) {
            this.block = block;
            this.memory = memory;
        }

        /// Returns the piece's rank in map order.
        long add(byte[] piece) {
            ByteBuffer bytes = ByteBuffer.wrap(piece);
            long rank = bytes.getLong();
            Shape shape = shapes.computeIfAbsent(
                    ByteBuffer.wrap(take(bytes, bytes.getInt())), key -> Bytes.read(key.array(), Shape.class));
            int[] offsets = new int[bytes.getInt()];
            Arrays.setAll(offsets, _ -> bytes.getInt());
            block.add(new Rows(shape, BatchBytes.read(take(bytes, bytes.remaining()), memory)), offsets);
            return rank;
        }

        private static byte[] take(ByteBuffer bytes, int length) {
            byte[] taken = new byte[length];
            bytes.get(taken);
            return taken;
        }
    }
}
