package dev.colonnade.internal.shuffle;

import dev.colonnade.internal.block.Chunk;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Encoder;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Joins the short pieces that a pile has in each run into batches of one shape.
///
/// It goes bucket by bucket. Where a run ends depends on the memory budget, so run by run the order would too.
public final class PileReader implements RowReader {
    private final Pile pile;
    private final List<Chunk> chunks;
    private final Task task;
    private long left;
    private int bucket;
    private int run = -1;
    private Chunk.@Nullable Piece piece;
    private int position;

    PileReader(Pile pile, List<Chunk> chunks, int firstBucket, Task task) {
        this.pile = pile;
        this.chunks = chunks;
        this.bucket = firstBucket;
        this.task = task;
        this.left = pile.rows();
    }

    @Override
    public @Nullable Rows next() {
        return left == 0 ? null : take(Batch.MAX_ROWS, task.memory().batchBytes());
    }

    /// The next `rows` rows, or all that are left, whatever they weigh.
    public Rows take(int rows) {
        return take(rows, Long.MAX_VALUE);
    }

    private Rows take(int maxRows, long maxBytes) {
        task.checkNotCancelled();
        int wanted = (int) Math.min(maxRows, left);
        try (var batch = pile.newBuilder(wanted, task.memory())) {
            while (batch.rows() < wanted && batch.bytes() < maxBytes) {
                Chunk.Piece source = piece != null && position < piece.to() ? piece : nextPiece();
                int count = Math.min(source.to() - position, wanted - batch.rows());
                batch.append(source.batch(), position, position + count);
                position += count;
            }
            left -= batch.rows();
            var rows = new Rows(pile.shape(), batch.build());
            return pile.ownership() instanceof Pile.Ownership.Shared shared ? withOwnObjects(rows, shared) : rows;
        }
    }

    private Rows withOwnObjects(Rows rows, Pile.Ownership.Shared shared) {
        try (rows) {
            int keyColumns = shared.hasKeys() ? Pairs.keyColumns(rows.shape()) : 0;
            return new Rows(rows.shape(), Duplicates.of(rows.batch(), keyColumns, task.memory()));
        }
    }

    private Chunk.Piece nextPiece() {
        close();
        do {
            if (++run == chunks.size()) {
                run = 0;
                bucket++;
            }
        } while (chunks.get(run).rows(bucket, bucket + 1) == 0);
        Chunk chunk = chunks.get(run);
        Chunk.Piece read = chunk.read(bucket, bucket + 1);
        piece = Shapes.haveSameColumns(chunk.shape(), pile.shape()) ? read : widen(read, chunk.shape());
        position = piece.from();
        return piece;
    }

    private Chunk.Piece widen(Chunk.Piece narrow, Shape shape) {
        try (narrow;
                var rows = new Rows(shape, narrow.batch().range(narrow.from(), narrow.to(), task.memory()))) {
            return new Chunk.Piece(
                    Encoder.convert(rows, pile.shape(), task.memory()).batch(), 0, rows.count());
        }
    }

    @Override
    public void close() {
        if (piece != null) {
            piece.close();
            piece = null;
        }
    }
}
