package dev.colonnade.internal.io.csv;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.io.TextInput;
import dev.colonnade.internal.io.TypeTooNarrowException;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The columns of some files, matched by name, with the types that the settings name or the values seen so far need.
final class CsvSchema {
    /// Up to so much text in all, every value is looked at before the first query.
    private static final long SMALL_INPUT = 4 << 20;

    private static final long SAMPLE_BYTES = 512 << 10;
    private static final long SMALLEST_SAMPLE = 16 << 10;

    private final long table;
    private final CsvSettings settings;
    private final List<Profile> files;
    private final boolean complete;
    private final Map<String, Merged> columns = new LinkedHashMap<>();

    /// One column across the files.
    private static final class Merged {
        final String name;
        final @Nullable ColumnType declared;
        /// Its position in each file that has it.
        final Map<Profile, Integer> fields = new HashMap<>();
        /// The marks and orders of all the files.
        int conventions;
        /// The traits of all the files, each read with its own mark.
        int traits;

        Merged(String name, @Nullable ColumnType declared) {
            this.name = name;
            this.declared = declared;
        }

        Field field() {
            return new Field(name, declared == null ? Traits.type(traits) : declared, true);
        }
    }

    private CsvSchema(long table, CsvSettings settings, List<Profile> files) {
        this.table = table;
        this.settings = settings;
        this.files = files;
        this.complete = files.stream().allMatch(Profile::isComplete);
        Map<String, ColumnType> types = declaredTypes(settings);
        for (Profile file : files) {
            List<String> names = file.header().uniqueNames();
            for (int field = 0; field < names.size(); field++) {
                String name = names.get(field);
                Merged column = columns.computeIfAbsent(Header.key(name), key -> new Merged(name, types.get(key)));
                column.fields.put(file, field);
                column.conventions |= file.traits(field);
            }
        }
        for (Merged column : columns.values()) {
            column.fields.forEach((file, field) ->
                    column.traits |= Traits.read(file.traits(field), file.mark(field, column.conventions)));
        }
    }

    /// Empty if no file has even a header.
    ///
    /// @param table see [TypeTooNarrowException#table]
    static Optional<CsvSchema> sample(long table, List<TextInput> inputs, CsvSettings settings) {
        boolean small = inputs.stream().mapToLong(TextInput::roughBytes).sum() <= SMALL_INPUT;
        long bytes = small ? SMALL_INPUT : Math.max(SMALLEST_SAMPLE, SAMPLE_BYTES / inputs.size());
        Map<String, ColumnType> types = declaredTypes(settings);
        List<Profile> files = new ArrayList<>();
        for (TextInput input : inputs) {
            HeaderFinder.find(input, settings, List.of())
                    .ifPresent(header ->
                            files.add(Profile.sample(input, header, settings, declaredFields(header, types), bytes)));
        }
        return files.isEmpty() ? Optional.empty() : Optional.of(new CsvSchema(table, settings, files).checked());
    }

    private static Map<String, ColumnType> declaredTypes(CsvSettings settings) {
        Map<String, ColumnType> types = new HashMap<>();
        settings.types().forEach((name, type) -> types.put(Header.key(name), type));
        return types;
    }

    private static BitSet declaredFields(Header header, Map<String, ColumnType> types) {
        List<String> names = header.uniqueNames();
        var declared = new BitSet();
        for (int field = 0; field < header.width(); field++) {
            ColumnType type = types.get(Header.key(names.get(field)));
            declared.set(field, type != null && type != ColumnType.Simple.VARCHAR);
        }
        return declared;
    }

    private CsvSchema checked() {
        for (String name : settings.types().keySet()) {
            if (!columns.containsKey(Header.key(name))) {
                List<String> names = fields().stream().map(Field::name).toList();
                throw new InputException(Option.TYPE + " names " + ColumnNames.quote(name) + ", but "
                        + files.getFirst().input().name() + " has no such column." + new ColumnNames(names).hint(name));
            }
        }
        return this;
    }

    /// The same with every value looked at, so that no scan can find a type too narrow.
    CsvSchema completed() {
        return complete
                ? this
                : new CsvSchema(
                        table,
                        settings,
                        files.parallelStream().map(Profile::completed).toList());
    }

    List<Field> fields() {
        return columns.values().stream().map(Merged::field).toList();
    }

    /// @throws TypeTooNarrowException if a wanted column has become wider since the caller asked for [#fields]
    List<CsvFile> plan(List<Field> wanted) {
        List<Merged> read = wanted.stream().map(this::find).toList();
        // Which rows there are must not depend on which columns a query uses.
        List<Merged> declared = columns.values().stream()
                .filter(column -> column.declared != null)
                .toList();
        return files.stream()
                .map(file -> new CsvFile(
                        file.input(),
                        file.header(),
                        columnsOf(file, read),
                        settings.skipBadRows() ? columnsOf(file, declared) : null))
                .toList();
    }

    private Merged find(Field wanted) {
        Merged column = requireNonNull(columns.get(Header.key(wanted.name())), wanted.name());
        if (!column.field().type().equals(wanted.type())) {
            throw new TypeTooNarrowException(
                    table, "The column " + ColumnNames.quote(column.name) + " is no longer " + wanted.type() + ".");
        }
        return column;
    }

    private List<CsvColumn> columnsOf(Profile file, List<Merged> wanted) {
        return wanted.stream().map(column -> columnOf(file, column)).toList();
    }

    private CsvColumn columnOf(Profile file, Merged column) {
        ColumnType type = column.field().type();
        var request = new ColumnRequest(column.name, type.shape().type(), true, type.toString());
        int field = column.fields.getOrDefault(file, CsvColumn.ABSENT);
        DecimalMark mark = field == CsvColumn.ABSENT ? DecimalMark.UNKNOWN : file.mark(field, column.conventions);
        DayOrder order = field == CsvColumn.ABSENT ? DayOrder.UNKNOWN : file.order(field, column.conventions);
        return new CsvColumn(
                request,
                field,
                type instanceof ColumnType.Decimal decimal ? decimal : null,
                mark,
                order,
                type == ColumnType.Simple.VARCHAR
                        ? Nulls.amongText(settings, file.header(), column.traits)
                        : Nulls.amongValues(settings),
                origin(column, mark, order));
    }

    private CsvColumn.Origin origin(Merged column, DecimalMark mark, DayOrder order) {
        if (column.declared != null) {
            return CsvColumn.Certain.OPTION;
        }
        boolean isText =
                Traits.any(column.traits, Traits.VALUES) && column.field().type() == ColumnType.Simple.VARCHAR;
        if (isText || complete) {
            return CsvColumn.Certain.EVERY_VALUE;
        }
        return new CsvColumn.Sample(table, Traits.harmless(column.traits, mark, order));
    }
}
