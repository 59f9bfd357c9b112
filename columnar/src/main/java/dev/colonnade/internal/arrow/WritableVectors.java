package dev.colonnade.internal.arrow;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.StringColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.FieldType;

/// Hands a batch to code that may write to it.
///
/// Arrow has no read-only vector, so a column is copied wherever a write would show somewhere else. Any other is shown
/// in place.
public final class WritableVectors {
    private WritableVectors() {}

    /// The batch as vectors, without dictionaries. Nobody else may read it afterwards.
    public static VectorSchemaRoot of(Batch batch, List<String> names, IntPredicate isNullable, ArrowMemory memory) {
        Set<Long> shown = new HashSet<>();
        List<FieldVector> vectors = new ArrayList<>();
        for (int index = 0; index < batch.width(); index++) {
            Column column = batch.column(index);
            var type = new FieldType(isNullable.test(index), ArrowTypes.toArrow(column.type()), null);
            try (Column own = claim(column, shown) ? column.share() : ArrowVectors.copy(column, memory.budget())) {
                vectors.add(ArrowVectors.vector(own, names.get(index), type, memory));
            }
        }
        return ArrowVectors.root(vectors, batch.rows());
    }

    /// Whether the column's memory can go to one vector alone. It cannot if a cache keeps it, if it is in the batch
    /// twice, or if it is a bitmap, whose last word may hold rows of the next batch.
    private static boolean claim(Column column, Set<Long> shown) {
        return !column.isViewOfCache()
                && switch (column) {
                    case FixedColumn fixed -> fixed.type() != DataType.BOOLEAN && shown.add(fixed.values());
                    case StringColumn strings -> shown.add(strings.data());
                    default -> false;
                };
    }
}
