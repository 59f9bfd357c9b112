package dev.colonnade.internal.io.arrow;

import dev.colonnade.internal.arrow.ArrowTypes;
import dev.colonnade.internal.io.Condition;
import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.io.PlannedFile;
import dev.colonnade.internal.io.TypedFile;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// A file's columns as a table has them.
record TypedIpc(Input input, List<Field> fields) implements TypedFile {
    static TypedIpc read(Input input) {
        try (var ipc = new Ipc(input)) {
            return new TypedIpc(
                    input,
                    ipc.call(() -> ipc.schema().stream().map(TypedIpc::field).toList()));
        }
    }

    private static Field field(org.apache.arrow.vector.types.pojo.Field arrow) {
        ColumnType type = ArrowTypes.columnType(arrow);
        // A code that is not null may stand for a null.
        boolean nullable =
                arrow.isNullable() || arrow.getDictionary() != null || type.equals(ColumnType.Unsupported.UNTYPED);
        return new Field(Objects.requireNonNullElse(arrow.getName(), ""), type, nullable);
    }

    @Override
    public PlannedFile read(List<Integer> columns, Map<Integer, List<Condition>> conditions) {
        try (var ipc = new Ipc(input)) {
            return new IpcFile(input, columns, ipc.call(ipc::blocks));
        }
    }
}
