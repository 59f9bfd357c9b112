package dev.colonnade.internal.io;

import dev.colonnade.internal.schema.Field;
import java.util.List;
import java.util.Map;

/// A file that states the names and types of its columns.
public interface TypedFile {
    Input input();

    /// A name may repeat.
    List<Field> fields();

    /// Plans to read some of the [#fields], each as its own type.
    ///
    /// @param columns their positions
    /// @param conditions what is asked of the column at each position, which the file may use to skip rows
    PlannedFile read(List<Integer> columns, Map<Integer, List<Condition>> conditions);
}
