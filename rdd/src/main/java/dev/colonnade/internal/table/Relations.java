package dev.colonnade.internal.table;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.operator.Sampler;
import dev.colonnade.internal.table.term.QueryException;
import dev.colonnade.internal.table.term.Term;
import dev.colonnade.internal.table.term.Terms;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Makes relations from what users ask, with names in place of column numbers.
public final class Relations {
    private Relations() {}

    private static Item resolve(Item item, Relation input) {
        return item.with(Names.resolve(item.term(), input.columns()));
    }

    private static List<Item> resolve(List<Item> items, Relation input) {
        return Lists.map(items, item -> resolve(item, input));
    }

    private static List<Term> terms(List<Item> items) {
        return Lists.map(items, Item::term);
    }

    /// A column that is merely passed on can still be qualified.
    private static Attribute columnFor(Item resolved, Relation input) {
        if (resolved.alias() == null && resolved.term() instanceof Term.Slot slot) {
            Attribute passed = input.columns().stream()
                    .filter(column -> column.id() == slot.id())
                    .findFirst()
                    .orElseThrow();
            return new Attribute(passed.fresh().id(), passed.table(), passed.name(), false);
        }
        return Attribute.named(resolved.alias() != null ? resolved.alias() : Terms.describe(resolved.term()));
    }

    static Relation project(Relation input, List<Attribute> columns, List<? extends Term> terms) {
        return new Relation(new Step.Project(List.copyOf(terms)), List.of(input), columns);
    }

    /// Some of the input's columns, as they are called in `columns`.
    static Relation passOn(Relation input, List<Attribute> columns) {
        return project(input, columns, Lists.map(columns, Attribute::slot));
    }

    /// With an aggregate among the items, all the rows are one group.
    public static Relation select(Relation input, List<Item> items) {
        List<Item> resolved = resolve(items, input);
        if (resolved.stream().anyMatch(item -> item.term().parts().anyMatch(Term.Aggregate.class::isInstance))) {
            return group(input, List.of(), items);
        }
        return project(input, Lists.map(resolved, item -> columnFor(item, input)), terms(resolved));
    }

    /// Items for the visible columns, or for all those of one alias. They are right also where two have one name.
    public static List<Item> all(Relation input, @Nullable String table) {
        List<Item> items = input.columns().stream()
                .filter(column -> table == null ? !column.isHidden() : table.equalsIgnoreCase(column.table()))
                .map(column -> Item.of(column.slot()))
                .toList();
        if (items.isEmpty() && table != null) {
            throw new QueryException("There is no table " + ColumnNames.quote(table) + ".");
        }
        return items;
    }

    public static Relation withColumn(Relation input, String name, Term term) {
        List<Attribute> columns = new ArrayList<>(input.columns());
        List<Term> terms = new ArrayList<>(Lists.map(columns, Attribute::slot));
        var replaced = new Term.Name(null, name);
        int position = Names.matches(replaced, columns).isEmpty()
                ? columns.size()
                : columns.indexOf(Names.find(replaced, columns));
        if (position < columns.size()) {
            columns.remove(position);
            terms.remove(position);
        }
        columns.add(position, Attribute.named(name));
        terms.add(position, Names.resolve(term, input.columns()));
        return project(input, columns, terms);
    }

    public static Relation drop(Relation input, List<String> names) {
        List<Attribute> columns = new ArrayList<>(input.columns());
        names.forEach(name -> columns.remove(Names.find(new Term.Name(null, name), input.columns())));
        return passOn(input, columns);
    }

    public static Relation rename(Relation input, String name, String newName) {
        Attribute old = Names.find(new Term.Name(null, name), input.columns());
        return passOn(
                input,
                Lists.map(
                        input.columns(),
                        column -> column.equals(old) ? new Attribute(old.id(), old.table(), newName, false) : column));
    }

    public static Relation alias(Relation input, String alias) {
        return passOn(input, Lists.map(input.visibleColumns(), column -> column.in(alias)));
    }

    public static Relation filter(Relation input, Term condition) {
        return input.then(new Step.Filter(Names.resolve(condition, input.columns())));
    }

    /// The columns are the keys, then the results, which may be any terms of keys and aggregates.
    public static Relation group(Relation input, List<Item> keyItems, List<Item> resultItems) {
        List<Item> keys = resolve(keyItems, input);
        List<Item> items = Stream.concat(keys.stream(), resolve(resultItems, input).stream())
                .toList();
        Map<Term, Attribute> computed = new LinkedHashMap<>();
        keys.forEach(key -> computed.computeIfAbsent(key.term(), Relations::columnFor));
        List<Term> distinctKeys = List.copyOf(computed.keySet());
        List<Term> results = Lists.map(items, item -> item.term().replace(part -> afterGrouping(part, computed)));
        List<Term.Aggregate> aggregates = computed.keySet().stream()
                .skip(distinctKeys.size())
                .map(Term.Aggregate.class::cast)
                .toList();
        var groups = new Relation(
                new Step.Group(distinctKeys, aggregates, new AtomicBoolean()),
                List.of(input),
                List.copyOf(computed.values()));
        return project(groups, Lists.map(items, item -> columnFor(item, input)), results);
    }

    private static Attribute columnFor(Term term) {
        return Attribute.named(Terms.describe(term));
    }

    private static @Nullable Term afterGrouping(Term part, Map<Term, Attribute> computed) {
        Attribute column = part instanceof Term.Aggregate
                ? computed.computeIfAbsent(part, Relations::columnFor)
                : computed.get(part);
        if (column == null && part instanceof Term.Slot slot) {
            throw new QueryException("The column " + ColumnNames.quote(slot.name())
                    + " has to be among the keys of the groups, or inside an aggregate such as min or any_value.");
        }
        return column == null ? null : column.slot();
    }

    public static Relation distinct(Relation input) {
        return group(input, all(input, null), List.of());
    }

    public static Relation sort(Relation input, List<Item> order) {
        return order.isEmpty() ? input : input.then(new Step.Sort(resolve(order, input)));
    }

    public static Relation limit(Relation input, long offset, long count) {
        return input.then(new Step.Limit(offset, count));
    }

    public static Relation top(Relation input, List<Item> keys, List<Item> order, int count) {
        return input.then(new Step.Top(terms(resolve(keys, input)), resolve(order, input), count));
    }

    public static Relation sample(Relation input, Sampler sampler) {
        return input.then(new Step.Sample(sampler));
    }

    public static Relation union(Relation first, Relation second) {
        List<Relation> inputs = Stream.of(first, second)
                .flatMap(input ->
                        input.step() instanceof Step.Union && !input.cache().isPersisted()
                                ? input.inputs().stream()
                                : Stream.of(passOn(input, input.visibleColumns())))
                .toList();
        List<Attribute> columns = inputs.getFirst().columns();
        if (columns.size() != inputs.getLast().columns().size()) {
            throw new QueryException("The tables of a union must have as many columns, but these have " + columns.size()
                    + " and " + inputs.getLast().columns().size() + ".");
        }
        return new Relation(new Step.Union(), inputs, Lists.map(columns, column -> Attribute.named(column.name())));
    }

    /// The second table's columns are put in the order of the first's.
    public static Relation unionByName(Relation first, Relation second) {
        List<Attribute> reordered = new ArrayList<>();
        first.visibleColumns()
                .forEach(column -> reordered.add(Names.find(new Term.Name(null, column.name()), second.columns())));
        second.visibleColumns().forEach(column -> Names.find(new Term.Name(null, column.name()), first.columns()));
        return union(first, passOn(second, reordered));
    }
}
