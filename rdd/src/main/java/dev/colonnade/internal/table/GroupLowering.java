package dev.colonnade.internal.table;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.kernels.sort.SortKey;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.aggregate.AggregateCall;
import dev.colonnade.internal.table.aggregate.Aggregates;
import dev.colonnade.internal.table.aggregate.TopPerGroup;
import dev.colonnade.internal.table.term.QueryException;
import dev.colonnade.internal.table.term.Term;
import dev.colonnade.internal.table.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/// Lowers the relations that work on groups of rows.
final class GroupLowering {
    private GroupLowering() {}

    /// @param columns takes the terms whose values the call needs, unless it has them already
    static AggregateCall call(Term.Aggregate aggregate, List<Term> columns) {
        List<Term> arguments = aggregate.arguments();
        int count = Math.min(arguments.size(), Aggregates.columnArguments(aggregate.function(), arguments.size()));
        List<Object> constants = new ArrayList<>();
        for (Term argument : arguments.subList(count, arguments.size())) {
            if (!(argument instanceof Term.Literal(Object value)) || value == null) {
                throw new QueryException(
                        aggregate.function() + " needs a constant in place of " + Terms.describe(argument) + ".");
            }
            constants.add(value);
        }
        return new AggregateCall(
                aggregate.function(), positions(arguments.subList(0, count), columns), constants, aggregate.distinct());
    }

    private static List<Integer> positions(List<Term> terms, List<Term> columns) {
        for (Term term : terms) {
            if (!columns.contains(term)) {
                columns.add(term);
            }
        }
        return Lists.map(terms, columns::indexOf);
    }

    static Columns group(Lowering lowering, Relation relation, Step.Group group, Need need) {
        int keys = group.keys().size();
        List<Integer> ids = new ArrayList<>(
                relation.columns().subList(0, keys).stream().map(Attribute::id).toList());
        List<Term> columns = new ArrayList<>(group.keys());
        List<AggregateCall> calls = new ArrayList<>();
        Set<Integer> read = need.read();
        List<Term.Aggregate> aggregates = group.aggregates();
        for (int index = 0; index < aggregates.size(); index++) {
            int id = relation.columns().get(keys + index).id();
            // Without keys, it takes an aggregate to make the one row.
            if (read.contains(id) || (keys == 0 && index == 0)) {
                ids.add(id);
                calls.add(call(aggregates.get(index), columns));
            }
        }
        Lowered input = lowering.lower(relation.input(), Need.of(columns, List.of(), false))
                .compute(columns);
        Lowered groups = Aggregates.plan(
                input, keys, calls, lowering.parallelism(input.plan().roughRows()));
        List<Field> named = IntStream.range(0, ids.size())
                .mapToObj(index -> groups.fields().get(index).named(nameOf(ids.get(index), relation)))
                .toList();
        return new Columns(new Lowered(groups.plan(), named), ids).filter(need.filters());
    }

    private static String nameOf(int id, Relation relation) {
        return relation.columns().stream()
                .filter(column -> column.id() == id)
                .findFirst()
                .orElseThrow()
                .name();
    }

    static Columns top(Lowering lowering, Relation input, Step.Top top, Need need) {
        List<Integer> ids = List.copyOf(need.read());
        List<Term> deciding = Lists.concat(top.keys(), Lists.map(top.order(), Item::term));
        Columns rows =
                lowering.lower(input, new Need(new Need(need.read(), List.of(), true).plus(deciding), List.of(), true));
        List<Term> columns = new ArrayList<>(rows.slots(ids));
        List<Integer> keys = positions(top.keys(), columns);
        List<SortKey> order = Lists.map(
                top.order(),
                item -> new SortKey(
                        positions(List.of(item.term()), columns).getFirst(), item.descending(), item.nullsFirst()));
        Lowered all = rows.compute(columns);
        Lowered first = TopPerGroup.plan(
                all, keys, order, top.count(), lowering.parallelism(all.plan().roughRows()));
        // The columns that only decided the order get numbers that no column has.
        List<Integer> numbered = IntStream.range(0, columns.size())
                .mapToObj(index -> index < ids.size() ? ids.get(index) : -1 - index)
                .toList();
        return new Columns(first, numbered).filter(need.filters());
    }
}
