package dev.colonnade.internal.table;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.plan.Source;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.term.QueryException;
import dev.colonnade.internal.table.term.Term;
import dev.colonnade.internal.table.term.TypeMismatchException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/// A table's place in a plan. Making one checks its names and types, and reads no rows.
///
/// Its columns' types can widen, as [OpenTypes] tells. So what depends on them is kept with the [#version] that it was
/// made for.
public final class Relation {
    /// Planning recurses through the relations.
    private static final int MAX_DEPTH = 1_000;

    private final Step step;
    private final List<Relation> inputs;
    private final List<Attribute> columns;
    private final OpenTypes openTypes;
    private final int depth;
    private final TableCache cache = new TableCache();
    private volatile Versioned<Map<Integer, Field>> fields;

    record Versioned<T>(int version, T value) {}

    Relation(Step step, List<Relation> inputs, List<Attribute> columns) {
        this.step = step;
        this.inputs = List.copyOf(inputs);
        this.columns = List.copyOf(columns);
        this.openTypes = OpenTypes.of(step, inputs);
        this.depth = 1 + inputs.stream().mapToInt(input -> input.depth).max().orElse(0);
        if (depth > MAX_DEPTH) {
            throw new QueryException("A table cannot be more than " + MAX_DEPTH
                    + " steps from its source. Compute many columns in one select.");
        }
        this.fields = firstTypes();
    }

    /// A step is not refused for types that only a sample gave, such as `code = 'x1'` where most codes are
    /// numbers.
    private Versioned<Map<Integer, Field>> firstTypes() {
        try {
            return currentTypes();
        } catch (TypeMismatchException e) {
            if (!openTypes.settleFiles()) {
                throw e;
            }
            return currentTypes();
        }
    }

    private Versioned<Map<Integer, Field>> currentTypes() {
        return new Versioned<>(version(), Typing.fields(step, inputs, columns));
    }

    public static Relation of(FileTable files) {
        return new Relation(new Step.Scan(files, new AtomicInteger()), List.of(), named(files.fields()));
    }

    public static Relation of(Lowered rows) {
        return new Relation(new Step.Given(rows), List.of(), named(rows.fields()));
    }

    /// @param source gives the columns at some positions, in that order
    public static Relation of(List<Field> fields, Function<List<Integer>, Source> source) {
        return new Relation(new Step.Foreign(fields, source), List.of(), named(fields));
    }

    private static List<Attribute> named(List<Field> fields) {
        return Lists.map(fields, field -> Attribute.named(field.name()));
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
        return Lists.filter(columns, column -> !column.isHidden());
    }

    OpenTypes openTypes() {
        return openTypes;
    }

    public TableCache cache() {
        return cache;
    }

    int version() {
        return openTypes.version();
    }

    /// By the columns' numbers.
    Map<Integer, Field> fields() {
        Versioned<Map<Integer, Field>> known = fields;
        if (known.version() != version()) {
            fields = known = currentTypes();
        }
        return known.value();
    }

    Field field(Attribute column) {
        return requireNonNull(fields().get(column.id())).named(column.name());
    }

    /// Whether the column at a position was written as `NULL`, which has a type only for want of a better one.
    boolean isNullLiteral(int position) {
        return switch (step) {
            case Step.Project project -> isNullLiteral(project.terms().get(position));
            case Step.Group group ->
                position < group.keys().size() && isNullLiteral(group.keys().get(position));
            case Step.Union _ -> inputs.stream().allMatch(input -> input.isNullLiteral(position));
            case Step.Filter _, Step.Sort _, Step.Top _, Step.Limit _, Step.Sample _ -> input().isNullLiteral(position);
            case Step.Scan _, Step.Given _, Step.Foreign _, Step.Join _ -> false;
        };
    }

    private boolean isNullLiteral(Term term) {
        return term instanceof Term.Slot slot
                ? input().isNullLiteral(input().columns.stream()
                        .map(Attribute::id)
                        .toList()
                        .indexOf(slot.id()))
                : term.equals(new Term.Literal(null));
    }

    /// The columns that users see.
    public List<Field> schema() {
        return visibleColumns().stream().map(this::field).toList();
    }
}
