package dev.colonnade.internal.operator;

import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.pipeline.EncodingReader;
import dev.colonnade.internal.pipeline.ObjectReader;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.spill.Disk;
import dev.colonnade.internal.spill.SpillFile;
import dev.colonnade.internal.spill.Spilled;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The values of a key that has too many for the heap, in a file of their own.
///
/// A user's function may keep the group, or return it, so it depends on no task or context, and its file lasts until it
/// is unreachable.
final class SpilledGroup extends AbstractCollection<@Nullable Object> {
    private static final Cleaner CLEANER = Cleaner.create();

    private final SpillFile file;
    private final List<Piece> pieces = new ArrayList<>();
    private final Scope scope = new Scope();
    private final Cleaner.Cleanable cleanable = CLEANER.register(this, scope::close);
    private long size;

    private record Piece(Shape shape, Spilled rows) {}

    SpilledGroup(Disk disk) {
        this.file = scope.add(new SpillFile(disk));
    }

    void append(List<@Nullable Object> values, MemoryBudget memory) {
        new EncodingReader(values.iterator(), memory)
                .forEach(rows ->
                        pieces.add(new Piece(rows.shape(), scope.add(file.write(rows.batch(), new int[] {0, rows.count()
                        })))));
        size += values.size();
    }

    void delete() {
        cleanable.clean();
    }

    @Override
    public int size() {
        return (int) Math.min(size, Integer.MAX_VALUE);
    }

    @Override
    public Iterator<@Nullable Object> iterator() {
        // A stream's iterator takes in one piece at a time.
        return ObjectReader.of(
                pieces.stream().flatMap(piece -> Arrays.stream(read(piece))).iterator());
    }

    private @Nullable Object[] read(Piece piece) {
        try (var memory = new MemoryBudget(Long.MAX_VALUE);
                var rows = new Rows(piece.shape(), piece.rows().read(0, 1, memory))) {
            return new Decoder().decode(rows);
        } finally {
            Reference.reachabilityFence(this);
        }
    }
}
