package dev.colonnade.internal.table;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.operator.JoinKind;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.aggregate.AggregateCall;
import dev.colonnade.internal.table.aggregate.Aggregates;
import dev.colonnade.internal.table.term.Binder;
import dev.colonnade.internal.table.term.Keys;
import dev.colonnade.internal.table.term.Term;
import dev.colonnade.internal.table.term.Terms;
import dev.colonnade.internal.table.term.Typed;
import dev.colonnade.internal.table.term.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Works out the types of a relation's columns, by binding its terms to columns that stand for its inputs'.
final class Typing {
    private final Map<Integer, Field> input = new HashMap<>();

    private Typing(List<Relation> inputs) {
        inputs.forEach(relation -> input.putAll(relation.fields()));
    }

    /// @throws QueryException if the step makes no sense for its inputs
    static Map<Integer, Field> fields(Step step, List<Relation> inputs, List<Attribute> columns) {
        List<Field> fields = new Typing(inputs).of(step, inputs, columns);
        Map<Integer, Field> byId = new HashMap<>();
        for (int index = 0; index < columns.size(); index++) {
            byId.put(columns.get(index).id(), fields.get(index));
        }
        return byId;
    }

    private List<Field> of(Step step, List<Relation> inputs, List<Attribute> columns) {
        return switch (step) {
            case Step.Scan scan -> scan.files().fields();
            case Step.Foreign foreign -> foreign.fields();
            case Step.Given given -> given.rows().fields();
            case Step.Project project -> Lists.map(project.terms(), this::passedOrComputed);
            case Step.Group group ->
                Stream.concat(
                                group.keys().stream().map(this::key),
                                group.aggregates().stream()
                                        .map(call ->
                                                aggregate(call, !group.keys().isEmpty())))
                        .toList();
            case Step.Union _ ->
                IntStream.range(0, columns.size())
                        .mapToObj(column -> common(inputs, column))
                        .toList();
            case Step.Join join -> joined(join, inputs);
            case Step.Filter _, Step.Sort _, Step.Top _, Step.Limit _, Step.Sample _ -> {
                check(step);
                yield Lists.map(columns, inputs.getFirst()::field);
            }
        };
    }

    private void check(Step step) {
        switch (step) {
            case Step.Filter filter -> binder().bindCondition(filter.condition());
            case Step.Sort sort -> checkOrder(sort.order());
            case Step.Top top -> {
                top.keys().forEach(this::key);
                checkOrder(top.order());
            }
            default -> {}
        }
    }

    private void checkOrder(List<Item> order) {
        order.forEach(item -> Keys.forOrder(binder().bind(item.term())));
    }

    private Binder binder() {
        return binder(input::get);
    }

    /// Binds terms for their types and guards alone.
    static Binder binder(IntFunction<@Nullable Field> fieldOfSlot) {
        return new Binder(
                slot -> {
                    Field field = requireNonNull(fieldOfSlot.apply(slot.id()));
                    return Typed.of(field.type(), Value.read(field.shape()));
                },
                Exprs.TRUE);
    }

    /// A column that cannot be read may still be passed on.
    private Field passedOrComputed(Term term) {
        return term instanceof Term.Slot slot ? requireNonNull(input.get(slot.id())) : computed(term);
    }

    private Field computed(Term term) {
        return binder().bind(term).field(Terms.describe(term));
    }

    private Field key(Term term) {
        Keys.forEquality(binder().bind(term));
        return computed(term);
    }

    private Field aggregate(Term.Aggregate aggregate, boolean hasKeys) {
        List<Term> arguments = new ArrayList<>();
        AggregateCall call = GroupLowering.call(aggregate, arguments);
        return Aggregates.result(call, Lists.map(arguments, this::computed), hasKeys);
    }

    /// A `NULL` takes the type of the other inputs, and anything goes with text, as a row for a total needs.
    private static Field common(List<Relation> inputs, int column) {
        List<Field> fields =
                Lists.map(inputs, input -> input.field(input.columns().get(column)));
        List<ColumnType> types = IntStream.range(0, inputs.size())
                .filter(input -> !inputs.get(input).isNullLiteral(column))
                .mapToObj(input -> fields.get(input).type())
                .toList();
        ColumnType type = types.contains(ColumnType.Simple.VARCHAR)
                ? ColumnType.Simple.VARCHAR
                : types.stream().reduce(Types::common).orElse(fields.getFirst().type());
        return new Field(fields.getFirst().name(), type, fields.stream().anyMatch(Field::nullable));
    }

    private List<Field> joined(Step.Join join, List<Relation> sides) {
        join.conditions().forEach(binder()::bindCondition);
        if (join.kind() != JoinKind.INNER) {
            new JoinConditions(join.conditions(), sides).requireNoneAcross(join.kind());
        }
        List<Field> fields = new ArrayList<>();
        for (int side = 0; side < (join.kind().pairsUp() ? 2 : 1); side++) {
            for (Attribute column : sides.get(side).columns()) {
                Field field = sides.get(side).field(column);
                fields.add(join.kind().isOptional(side) ? field.orNull() : field);
            }
        }
        return fields;
    }
}
