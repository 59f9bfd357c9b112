package dev.colonnade.internal.table;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.term.QueryException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/// A table's place in a plan. Making one checks its names and types, and reads no rows.
///
/// Its columns' types can change: those of a large CSV file are inferred from samples, and widen if a job finds a value
/// that does not fit. So what depends on them is kept with the [#version] that it was made for.
public final class Relation {
    /// Planning recurses through the relations.
    private static final int MAX_DEPTH = 1_000;

    private final Step step;
    private final List<Relation> inputs;
    private final List<Attribute> columns;
    private final Set<Step.Scan> scans;
    private final int depth;
    private final TableCache cache = new TableCache();
    private volatile Versioned<Map<Integer, Field>> fields;

    record Versioned<T>(int version, T value) {}

    Relation(Step step, List<Relation> inputs, List<Attribute> columns) {
        this.step = step;
        this.inputs = List.copyOf(inputs);
        this.columns = List.copyOf(columns);
        this.scans = step instanceof Step.Scan scan
                ? Set.of(scan)
                : inputs.stream().flatMap(input -> input.scans.stream()).collect(Collectors.toSet());
        this.depth = 1 + inputs.stream().mapToInt(input -> input.depth).max().orElse(0);
        if (depth > MAX_DEPTH) {
            throw new QueryException("A table cannot be more than " + MAX_DEPTH
                    + " steps from its source. Compute many columns in one select.");
        }
        this.fields = new Versioned<>(version(), Typing.fields(step, this.inputs, this.columns));
    }

    public static Relation of(FileTable files) {
        return new Relation(new Step.Scan(files, new AtomicInteger()), List.of(), named(files.fields()));
    }

    public static Relation of(Lowered rows) {
        return new Relation(new Step.Given(rows), List.of(), named(rows.fields()));
    }

    private static List<Attribute> named(List<Field> fields) {
        return fields.stream().map(field -> Attribute.named(field.name())).toList();
    }

    /// A relation on this one with the same columns.
    Relation then(Step next) {
        return new Relation(next, List.of(this), columns);
    }

    Step step() {
        return step;
    }

    List<Relation> inputs() {
        return inputs;
    }

    Relation input() {
        return inputs.getFirst();
    }

    List<Attribute> columns() {
        return columns;
    }

    List<Attribute> visibleColumns() {
        return columns.stream().filter(column -> !column.isHidden()).toList();
    }

    Set<Step.Scan> scans() {
        return scans;
    }

    public TableCache cache() {
        return cache;
    }

    int version() {
        return scans.stream().mapToInt(scan -> scan.widenings().get()).sum();
    }

    /// By the columns' numbers.
    Map<Integer, Field> fields() {
        int version = version();
        Versioned<Map<Integer, Field>> known = fields;
        if (known.version() != version) {
            fields = known = new Versioned<>(version, Typing.fields(step, inputs, columns));
        }
        return known.value();
    }

    Field field(Attribute column) {
        return requireNonNull(fields().get(column.id())).named(column.name());
    }

    /// The columns that users see.
    public List<Field> schema() {
        return visibleColumns().stream().map(this::field).toList();
    }
}
