package dev.colonnade.internal.io;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.Constants;
import dev.colonnade.internal.memory.MemoryBudget;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A file's own columns, brought to the order and the types that a scan has.
///
/// @param columns the positions in the file of the columns that `file` delivers
record AlignedFile(PlannedFile file, List<Integer> columns, List<Target> targets) implements PlannedFile {
    /// One column of the scan.
    ///
    /// @param place how messages name the file and the column
    /// @param position among the file's columns, or -1 if every value is null
    /// @param nullProblem what is wrong with a null, if anything is
    record Target(
            String place, int position, Cast cast, @Nullable String nullProblem) implements Serializable {}

    static PlannedFile of(TypedFile file, List<Target> targets, Map<Integer, List<Condition>> conditions) {
        List<Integer> columns = targets.stream()
                .map(Target::position)
                .filter(position -> position >= 0)
                .distinct()
                .toList();
        return new AlignedFile(file.read(columns, conditions), columns, targets);
    }

    @Override
    public Input input() {
        return file.input();
    }

    @Override
    public long roughRows() {
        return file.roughRows();
    }

    @Override
    public long cutNear(long offset) {
        return file.cutNear(offset);
    }

    @Override
    public BatchReader open(long from, long to, BitSet needed, MemoryBudget memory) {
        int[] sources = targets.stream()
                .mapToInt(target -> columns.indexOf(target.position))
                .toArray();
        var read = new BitSet();
        needed.stream()
                .map(index -> sources[index])
                .filter(source -> source >= 0)
                .forEach(read::set);
        return file.open(from, to, read, memory)
                .map(batch -> Batch.generate(
                        batch.rows(),
                        targets.size(),
                        index -> needed.get(index)
                                ? align(batch, sources[index], targets.get(index), memory)
                                : Column.UNREAD));
    }

    private static Column align(Batch batch, int source, Target target, MemoryBudget memory) {
        try (Column column = source < 0
                ? Constants.column(target.cast.storage(), null, batch.rows(), memory)
                : target.cast.apply(batch.column(source), memory)) {
            if (column.mayHaveNulls() && target.nullProblem != null) {
                throw new InputException(target.place + ": " + target.nullProblem);
            }
            return column.share();
        } catch (BadValueException e) {
            throw new InputException(target.place + ", read as " + target.cast.to() + ": a value " + e.getMessage(), e);
        }
    }
}
