package dev.colonnade.internal.shuffle;

import dev.colonnade.internal.block.Chunk;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchBuilder;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Encoder;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Joins the short pieces that a pile has in each run into batches of one shape.
///
/// It goes bucket by bucket. Where a run ends depends on the memory budget, so run by run the order would too.
public final class PileReader implements RowReader {
    /// A piece this long is a batch by itself, and so need not be copied.
    private static final int LONG_PIECE_ROWS = 1 << 10;

    private final Pile pile;
    private final List<Chunk> chunks;
    private final Consumer<Chunk> afterPiece;
    private final Task task;
    private long left;
    private int bucket;
    private int lastBucket;
    private int run = -1;
    private Chunk.@Nullable Piece piece;
    private int position;

    PileReader(Pile pile, List<Chunk> chunks, int firstBucket, Consumer<Chunk> afterPiece, Task task) {
        this.afterPiece = afterPiece;
        this.pile = pile;
        this.chunks = chunks;
        this.bucket = firstBucket;
        this.task = task;
        this.left = pile.rows();
    }

    @Override
    public @Nullable Rows next() {
        return left == 0 ? null : read(Batch.MAX_ROWS, this::nextBatch);
    }

    /// The next `rows` rows, or all that are left, whatever they weigh.
    public Rows take(int rows) {
        return read(rows, (builder, wanted) -> collect(builder, wanted, () -> true));
    }

    private Rows read(int maxRows, BiFunction<BatchBuilder, Integer, Batch> build) {
        task.checkNotCancelled();
        int wanted = (int) Math.min(maxRows, left);
        try (var builder = pile.newBuilder(wanted, task.memory())) {
            var rows = new Rows(pile.shape(), build.apply(builder, wanted));
            left -= rows.count();
            return pile.ownership() instanceof Pile.Ownership.Shared shared ? withOwnObjects(rows, shared) : rows;
        }
    }

    private Batch nextBatch(BatchBuilder builder, int wanted) {
        Chunk.Piece source = currentPiece();
        int count = Math.min(source.to() - position, wanted);
        if (count < LONG_PIECE_ROWS) {
            return collect(
                    builder,
                    wanted,
                    () -> builder.rows() == 0
                            || (builder.bytes() < task.memory().batchBytes()
                                    && !isAtLongPiece()
                                    && !endsBucket(builder)));
        }
        position += count;
        return builder.buildFrom(source.batch(), position - count, position);
    }

    /// A bucket may well have a single key, and is quicker to work on by itself.
    private boolean endsBucket(BatchBuilder builder) {
        return bucket != lastBucket && builder.rows() >= LONG_PIECE_ROWS;
    }

    private boolean isAtLongPiece() {
        return currentPiece().to() - position >= LONG_PIECE_ROWS;
    }

    private Batch collect(BatchBuilder builder, int wanted, BooleanSupplier goesOn) {
        while (builder.rows() < wanted && goesOn.getAsBoolean()) {
            Chunk.Piece source = currentPiece();
            int count = Math.min(source.to() - position, wanted - builder.rows());
            builder.append(source.batch(), position, position + count);
            lastBucket = bucket;
            position += count;
        }
        return builder.build();
    }

    private Chunk.Piece currentPiece() {
        return piece != null && position < piece.to() ? piece : nextPiece();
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
        afterPiece.accept(chunk);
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
