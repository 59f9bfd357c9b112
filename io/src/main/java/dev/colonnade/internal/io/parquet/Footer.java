package dev.colonnade.internal.io.parquet;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.io.InputException;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.schema.SchemaNode;
import java.util.List;
import java.util.function.Predicate;

/// What a file says of itself, and whether that meets a request.
record Footer(Input input, FileSchema schema, FileMetaData metadata, List<RowGroup> rowGroups, boolean fromSpark) {
    static Footer read(Input input) {
        try (var hardwood = new Hardwood(input)) {
            return hardwood.call(reader -> of(input, reader.getFileSchema(), reader.getFileMetaData()));
        }
    }

    private static Footer of(Input input, FileSchema schema, FileMetaData metadata) {
        List<RowGroup> groups = metadata.rowGroups().stream()
                .filter(group -> group.numRows() != 0)
                .toList();
        if (groups.stream().anyMatch(group -> group.numRows() < 0)) {
            throw new InputException(input.name() + " is damaged: it has a negative count of rows.");
        }
        if (groups.stream().anyMatch(group -> !isWhole(group, schema))) {
            throw new InputException(input.name() + " is damaged or encrypted: a row group lacks a column.");
        }
        boolean fromSpark =
                metadata.keyValueMetadata().keySet().stream().anyMatch(key -> key.startsWith("org.apache.spark."));
        return new Footer(input, schema, metadata, groups, fromSpark);
    }

    private static boolean isWhole(RowGroup group, FileSchema schema) {
        return group.columns().size() == schema.getColumnCount()
                && group.columns().stream().allMatch(chunk -> chunk.metaData() != null);
    }

    StoredType stored(SchemaNode.PrimitiveNode leaf) {
        return StoredType.of(leaf, fromSpark);
    }

    /// How messages name a column.
    String place(String column) {
        return input.name() + ", column " + ColumnNames.quote(column);
    }

    List<ParquetFile.Group> groups(Predicate<RowGroup> isWanted) {
        return rowGroups.stream()
                .map(group -> group(group, isWanted.test(group)))
                .toList();
    }

    List<String> columnNames() {
        return schema.getRootNode().children().stream().map(SchemaNode::name).toList();
    }

    ParquetFile plan(List<ColumnRequest> requests) {
        var names = new ColumnNames(columnNames());
        List<ParquetColumn> columns = requests.stream()
                .map(request -> column(request, names.indexOf(request, input.name())))
                .toList();
        return new ParquetFile(
                input,
                columns,
                columns.stream()
                        .map(column -> column.stored().hasNanos()
                                ? DataType.TIMESTAMP_NANOS
                                : column.request().type())
                        .toList(),
                groups(_ -> true));
    }

    private static ParquetFile.Group group(RowGroup group, boolean wanted) {
        long start = group.columns().isEmpty() ? 0 : group.columns().getFirst().chunkStartOffset();
        long bytes = group.columns().stream()
                .mapToLong(chunk -> chunk.metaData().totalCompressedSize())
                .sum();
        return new ParquetFile.Group(start, start + bytes / 2, group.numRows(), wanted);
    }

    private ParquetColumn column(ColumnRequest request, int position) {
        SchemaNode node = schema.getRootNode().children().get(position);
        String place = place(node.name());
        if (!(node instanceof SchemaNode.PrimitiveNode leaf) || leaf.repetitionType() == RepetitionType.REPEATED) {
            throw new InputException(place + ": lists, maps and structs are not supported. Remove "
                    + request.declaration() + " to read the other columns.");
        }
        StoredType stored = stored(leaf);
        if (!stored.converts(request.type())) {
            throw new InputException(place + ": " + stored.name() + " cannot be read as " + request.declaration() + ". "
                    + stored.remedy());
        }
        return new ParquetColumn(request, place, leaf.columnIndex(), stored);
    }
}
