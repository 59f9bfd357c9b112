package dev.colonnade.internal.io;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.schema.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Files of any format in `key=value` folders. The keys follow the files' own columns, which win where a name is both.
record KeyedTable(FileTable table, List<Input> files, List<FolderKey> keys) implements FileTable {
    /// Finds the files. Only folders below the location count, or those in it if it is a glob.
    static FileTable of(Location location, Function<List<Input>, FileTable> format) {
        Listing listing = Listing.of(location);
        List<Input> files = listing.files();
        List<FolderKey> keys = FolderKey.of(files, listing.root());
        return keys.isEmpty() ? format.apply(files) : new KeyedTable(format.apply(files), files, keys);
    }

    private List<FolderKey> keysBeside(List<String> columns) {
        Set<String> taken = columns.stream().map(TypedFiles::key).collect(Collectors.toSet());
        return keys.stream()
                .filter(key -> !taken.contains(TypedFiles.key(key.name())))
                .toList();
    }

    @Override
    public List<String> columnNames() {
        List<String> own = table.columnNames();
        return Stream.concat(own.stream(), keysBeside(own).stream().map(FolderKey::name))
                .toList();
    }

    @Override
    public FileScan scan(List<ColumnRequest> columns, int minSplits) {
        List<String> own = table.columnNames();
        var ownNames = new ColumnNames(own);
        var keyNames = new ColumnNames(keys.stream().map(FolderKey::name).toList());
        List<ColumnRequest> rest = new ArrayList<>();
        Map<Integer, KeyedScan.Values> keyed = new HashMap<>();
        for (ColumnRequest request : columns) {
            if (keyNames.has(request) && !ownNames.has(request)) {
                keyed.put(rest.size() + keyed.size(), values(keys.get(keyNames.indexOf(request, describe())), request));
            } else {
                rest.add(request);
            }
        }
        return new KeyedScan(table.scan(rest, minSplits), keyed);
    }

    private KeyedScan.Values values(FolderKey key, ColumnRequest request) {
        Map<String, Object> byFile = new HashMap<>();
        for (Input file : files) {
            String place = file.name() + ", folder " + ColumnNames.quote(key.name() + "=");
            try {
                Object value = key.stored(file, request.type());
                if (value != null) {
                    byFile.put(file.name(), value);
                } else if (!request.nullable()) {
                    throw new InputException(place + ": " + request.nullProblem());
                }
            } catch (BadValueException e) {
                throw new InputException(
                        place + ", read as " + request.declaration() + ": the value " + e.getMessage(), e);
            }
        }
        return new KeyedScan.Values(request.type(), byFile);
    }

    @Override
    public List<Field> fields() {
        List<Field> own = table.fields();
        return Stream.concat(own.stream(), keysBeside(names(own)).stream().map(key -> key.field(files)))
                .toList();
    }

    private static List<String> names(List<Field> fields) {
        return fields.stream().map(Field::name).toList();
    }

    @Override
    public FileScan scanFields(List<Field> wanted, List<Condition> conditions, int minSplits) {
        Map<String, FolderKey> byName =
                keysBeside(names(table.fields())).stream().collect(Collectors.toMap(FolderKey::name, key -> key));
        List<Field> rest = new ArrayList<>();
        Map<Integer, KeyedScan.Values> keyed = new HashMap<>();
        for (Field field : wanted) {
            FolderKey key = byName.get(field.name());
            if (key == null) {
                rest.add(field);
            } else {
                var request = new ColumnRequest(
                        field.name(), field.shape().type(), true, field.type().toString());
                keyed.put(rest.size() + keyed.size(), values(key, request));
            }
        }
        List<Condition> passedOn = new ArrayList<>();
        Set<Input> kept = new HashSet<>(files);
        for (Condition condition : conditions) {
            FolderKey key = byName.get(condition.column());
            if (key == null) {
                passedOn.add(condition);
            } else {
                DataType type = key.field(files).shape().type();
                kept.removeIf(file -> !key.bounds(file, type).mayMeet(condition));
            }
        }
        return new KeyedScan(table.scanFields(rest, passedOn, minSplits).only(kept), keyed);
    }

    @Override
    public boolean widen(TypeTooNarrowException e) {
        return table.widen(e);
    }

    @Override
    public void settleTypes() {
        table.settleTypes();
    }

    @Override
    public String describe() {
        return table.describe();
    }
}
