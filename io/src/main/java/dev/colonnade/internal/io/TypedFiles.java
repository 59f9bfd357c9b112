package dev.colonnade.internal.io;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Makes one table of files whose columns differ. Names are matched ignoring case, types meet as [Widening] says, and
/// a column that a file lacks is null.
public final class TypedFiles {
    private TypedFiles() {}

    /// See [FileTable#fields].
    public static List<Field> fields(Stream<? extends TypedFile> files) {
        Map<String, Merged> columns = new LinkedHashMap<>();
        int count = 0;
        for (Iterator<? extends TypedFile> each = files.iterator(); each.hasNext(); count++) {
            TypedFile file = each.next();
            for (Field field : withDistinctNames(file.fields())) {
                columns.merge(key(field.name()), new Merged(field, file.input().name(), 1), Merged::with);
            }
        }
        int fileCount = count;
        return columns.values().stream().map(column -> column.among(fileCount)).toList();
    }

    /// @param origin a file that has the column
    private record Merged(Field field, String origin, int files) {
        Merged with(Merged next) {
            ColumnType type = Widening.common(field.type(), next.field.type());
            if (type == null) {
                throw new InputException(("The column %s is %s in %s, but %s in %s, and no type holds both. Read those "
                                + "files apart, and cast one to the other.")
                        .formatted(
                                ColumnNames.quote(field.name()), field.type(), origin, next.field.type(), next.origin));
            }
            return new Merged(
                    new Field(field.name(), type, field.nullable() || next.field.nullable()),
                    type.equals(field.type()) ? origin : next.origin,
                    files + 1);
        }

        Field among(int allFiles) {
            if (field.type().equals(ColumnType.Unsupported.UNTYPED)) {
                return new Field(field.name(), ColumnType.Simple.INTEGER, true);
            }
            return files == allFiles ? field : field.orNull();
        }
    }

    /// A name that repeats gets `_1`, then `_2`.
    public static List<Field> withDistinctNames(List<Field> fields) {
        Set<String> taken = new HashSet<>();
        List<Field> distinct = new ArrayList<>();
        for (Field field : fields) {
            String name = field.name();
            for (int repeat = 1; !taken.add(key(name)); repeat++) {
                name = field.name() + "_" + repeat;
            }
            distinct.add(field.named(name));
        }
        return distinct;
    }

    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /// See [FileTable#scanFields].
    public static FileScan scanFields(
            Stream<? extends TypedFile> files, List<Field> wanted, List<Condition> conditions, int minSplits) {
        List<DataType> types =
                wanted.stream().map(field -> field.shape().type()).toList();
        return new SplitScan(
                types,
                files.flatMap(file -> plan(file, wanted, conditions).stream()).toList(),
                minSplits);
    }

    /// Empty if the file has no row that is asked for.
    private static Optional<PlannedFile> plan(TypedFile file, List<Field> wanted, List<Condition> conditions) {
        List<Field> own = withDistinctNames(file.fields());
        Map<String, Integer> positions = new HashMap<>();
        for (int position = 0; position < own.size(); position++) {
            if (!own.get(position).type().equals(ColumnType.Unsupported.UNTYPED)) {
                positions.put(key(own.get(position).name()), position);
            }
        }
        List<AlignedFile.Target> targets = wanted.stream()
                .map(field -> target(file, field, positions.getOrDefault(key(field.name()), -1)))
                .toList();
        Map<Integer, List<Condition>> asked = new HashMap<>();
        for (Condition condition : conditions) {
            Integer position = positions.get(key(condition.column()));
            if (position != null) {
                asked.computeIfAbsent(position, _ -> new ArrayList<>()).add(condition);
            } else if (!Bounds.of(null).mayMeet(condition)) {
                return Optional.empty();
            }
        }
        return Optional.of(AlignedFile.of(file, targets, asked)).filter(planned -> planned.roughRows() > 0);
    }

    private static AlignedFile.Target target(TypedFile file, Field field, int position) {
        String place = place(file, field.name());
        if (field.type() instanceof ColumnType.Unsupported(String type)) {
            throw new InputException(place + ": the type " + type + " is not supported. Select only other columns.");
        }
        ColumnType own = position < 0
                ? ColumnType.Unsupported.UNTYPED
                : file.fields().get(position).type();
        if (!field.type().equals(Widening.common(field.type(), own))) {
            throw new InputException(
                    place + ": it is now " + own + ", and was " + field.type() + ". Read the file again.");
        }
        String nullProblem = "a value is null, though the file said that none is. It is damaged, or has changed.";
        return new AlignedFile.Target(
                place, position, new Cast(own, field.type()), field.nullable() ? null : nullProblem);
    }

    /// See [FileTable#scan].
    public static FileScan scan(List<? extends TypedFile> files, List<ColumnRequest> requests, int minSplits) {
        List<DataType> types =
                requests.stream().map(request -> deliveredType(files, request)).toList();
        List<PlannedFile> planned = new ArrayList<>();
        for (TypedFile file : files) {
            List<AlignedFile.Target> targets = IntStream.range(0, requests.size())
                    .mapToObj(index -> target(file, requests.get(index), types.get(index)))
                    .toList();
            planned.add(AlignedFile.of(file, targets, Map.of()));
        }
        return new SplitScan(types, planned, minSplits);
    }

    private static DataType deliveredType(List<? extends TypedFile> files, ColumnRequest request) {
        boolean needsNanos = request.type() == DataType.TIMESTAMP
                && files.stream()
                        .map(file -> file.fields().get(position(file, request)))
                        .anyMatch(field -> field.shape().type() == DataType.TIMESTAMP_NANOS);
        return needsNanos ? DataType.TIMESTAMP_NANOS : request.type();
    }

    private static AlignedFile.Target target(TypedFile file, ColumnRequest request, DataType type) {
        int position = position(file, request);
        Field field = file.fields().get(position);
        String place = place(file, field.name());
        Cast cast = Cast.of(field.type(), type);
        if (cast == null) {
            throw new InputException(place + ": " + field.type() + " cannot be read as " + request.declaration()
                    + ". Change the component's type, or remove it to read the other columns.");
        }
        return new AlignedFile.Target(
                place,
                field.type().equals(ColumnType.Unsupported.UNTYPED) ? -1 : position,
                cast,
                request.nullable() ? null : request.nullProblem());
    }

    private static int position(TypedFile file, ColumnRequest request) {
        return new ColumnNames(file.fields().stream().map(Field::name).toList())
                .indexOf(request, file.input().name());
    }

    private static String place(TypedFile file, String column) {
        return file.input().name() + ", column " + ColumnNames.quote(column);
    }
}
