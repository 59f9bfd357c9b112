package dev.colonnade.internal.table;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.io.FileScan;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.operator.Sample;
import dev.colonnade.internal.operator.Slice;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.plan.Source;
import dev.colonnade.internal.planner.JoinPlans;
import dev.colonnade.internal.planner.NarrowPlans;
import dev.colonnade.internal.planner.RangePlans;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.shuffle.KeyRanges;
import dev.colonnade.internal.shuffle.Ordering;
import dev.colonnade.internal.shuffle.Partitioning;
import dev.colonnade.internal.table.term.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Turns relations into plans of the operators that datasets use.
final class Lowering {
    /// Below this many rows for each, another partition costs more than it gains.
    private static final int MIN_ROWS_PER_PARTITION = 1 << 15;

    private final Engine engine;
    private final boolean isForShow;

    /// @param isForShow whether the plan will only be explained, so that no job may run to make it
    Lowering(Engine engine, boolean isForShow) {
        this.engine = engine;
        this.isForShow = isForShow;
    }

    JoinPlans joins() {
        return new JoinPlans(engine.roomForATable());
    }

    /// How many partitions to shuffle some rows into.
    int parallelism(double rows) {
        return Math.clamp((long) Math.ceil(rows / MIN_ROWS_PER_PARTITION), 1, engine.threads());
    }

    /// Gives at least the columns that are needed.
    Columns lower(Relation relation, Need need) {
        if (!relation.cache().isPersisted()) {
            return compute(relation, need);
        }
        Supplier<Columns> all = () -> {
            Columns rows = compute(relation, everything(relation));
            // What is persisted must be this relation's alone, and hold no more.
            Columns exact = rows.only(everything(relation).columns());
            return exact.from(
                    exact.rows().plan().then(new RowStep.Computed("select every column", program -> program)));
        };
        return relation.cache()
                .plan(relation.version(), engine, !isForShow, all)
                .filter(need.filters());
    }

    private static Need everything(Relation relation) {
        return Need.of(
                relation.columns().stream()
                        .filter(column -> !(relation.field(column).type() instanceof ColumnType.Unsupported))
                        .map(Attribute::slot)
                        .toList(),
                List.of(),
                true);
    }

    private Columns compute(Relation relation, Need need) {
        return switch (relation.step()) {
            case Step.Scan scan -> scan(relation, need, (_, fields) -> source(relation, scan.files(), fields, need));
            case Step.Foreign foreign ->
                scan(
                        relation,
                        need,
                        (columns, _) -> foreign.source().apply(Lists.map(columns, relation.columns()::indexOf)));
            case Step.Given given ->
                new Columns(given.rows(), Lists.map(relation.columns(), Attribute::id)).filter(need.filters());
            case Step.Filter filter -> {
                List<Term> filters = new ArrayList<>(Filters.conjuncts(filter.condition()));
                filters.addAll(need.filters());
                yield lower(relation.input(), new Need(need.columns(), filters, need.inOrder()));
            }
            case Step.Project project -> project(relation, project.terms(), need, this::lower);
            case Step.Group group -> GroupLowering.group(this, relation, group, need);
            case Step.Top top -> GroupLowering.top(this, relation.input(), top, need);
            case Step.Join join -> new JoinLowering(this, relation, join, need).lower();
            case Step.Sort sort ->
                need.inOrder() ? sort(relation.input(), sort.order(), need) : lower(relation.input(), need);
            case Step.Limit limit ->
                limit(relation.input(), limit, new Need(need.read(), List.of(), true))
                        .filter(need.filters());
            case Step.Union _ -> union(relation, need);
            case Step.Sample sample -> {
                // A join's order depends on its columns, and every query has to see the same sample.
                Columns all = lower(relation.input(), everything(relation.input()));
                yield all.from(all.rows().plan().then(new Sample(sample.sampler()), false))
                        .filter(need.filters());
            }
        };
    }

    private Source source(Relation relation, FileTable files, List<Field> fields, Need need) {
        FileScan scan =
                files.scanFields(fields, Filters.conditions(need.filters(), relation.fields()), engine.threads());
        return new TableSource(scan, fields, relation.columns().size(), files.describe());
    }

    private static Columns scan(Relation relation, Need need, BiFunction<List<Attribute>, List<Field>, Source> source) {
        Set<Integer> read = need.read();
        List<Attribute> columns = relation.columns().stream()
                .filter(column -> read.contains(column.id()))
                .toList();
        List<Field> fields = Lists.map(columns, relation::field);
        return new Columns(
                        new Lowered(PlanNode.of(source.apply(columns, fields)), fields),
                        Lists.map(columns, Attribute::id))
                .filter(need.filters());
    }

    private static Columns project(
            Relation relation, List<Term> terms, Need need, BiFunction<Relation, Need, Columns> lowerInput) {
        Map<Integer, Term> termOf = new HashMap<>();
        relation.columns().forEach(column -> termOf.put(column.id(), terms.get(termOf.size())));
        Set<Integer> passedOn = new HashSet<>(termOf.keySet());
        passedOn.removeIf(id -> !(termOf.get(id) instanceof Term.Slot));
        List<Term> later = new ArrayList<>(need.filters());
        List<Term> earlier =
                Lists.map(Filters.takeOut(later, passedOn, relation, false), filter -> substitute(filter, termOf));
        List<Integer> ids = List.copyOf(need.plus(later));
        List<Term> computed = Lists.map(ids, id -> requireNonNull(termOf.get(id)));
        Columns input = lowerInput.apply(relation.input(), Need.of(computed, earlier, need.inOrder()));
        return new Columns(input.compute(computed), ids).filter(later);
    }

    static Term substitute(Term term, Map<Integer, Term> termOf) {
        return term.replace(part -> part instanceof Term.Slot slot ? termOf.get(slot.id()) : null);
    }

    private Columns sort(Relation input, List<Item> order, Need need) {
        Columns rows = lower(input, new Need(need.plus(Lists.map(order, Item::term)), need.filters(), true));
        return SortLowering.sort(rows, order, need.columns(), this::ranges);
    }

    private Partitioning.ByRange ranges(PlanNode pairs, Ordering ordering) {
        int partitions = parallelism(pairs.roughRows());
        return isForShow || pairs.roughRows() < MIN_ROWS_PER_PARTITION
                ? new Partitioning.ByRange(
                        new KeyRanges(ordering, List.of()),
                        IntStream.range(0, partitions).boxed().toList())
                : RangePlans.sample(engine, pairs, partitions, ordering);
    }

    /// A limit that follows a sort keeps just the first rows as it goes, instead of sorting them all.
    private Columns limit(Relation input, Step.Limit limit, Need need) {
        boolean isPersisted = input.cache().isPersisted();
        if (!isPersisted && input.step() instanceof Step.Project project) {
            return project(input, project.terms(), need, (below, narrower) -> limit(below, limit, narrower));
        }
        double end = (double) limit.offset() + limit.count();
        Columns rows = !isPersisted && input.step() instanceof Step.Sort sort && end >= 1 && end <= Batch.MAX_ROWS
                ? GroupLowering.top(this, input.input(), new Step.Top(List.of(), sort.order(), (int) end), need)
                : lower(input, need);
        return rows.from(
                NarrowPlans.coalesce(rows.rows().plan(), 1).then(new Slice(limit.offset(), limit.count()), false));
    }

    private Columns union(Relation relation, Need need) {
        Set<Integer> read = need.read();
        List<Attribute> columns = relation.columns().stream()
                .filter(column -> read.contains(column.id()))
                .toList();
        List<PlanNode> parts = new ArrayList<>();
        for (Relation input : relation.inputs()) {
            List<Term> converted = Lists.map(
                    columns,
                    column -> converted(
                            input,
                            relation.columns().indexOf(column),
                            relation.field(column).type()));
            parts.add(lower(input, Need.of(converted, List.of(), need.inOrder()))
                    .compute(converted)
                    .plan());
        }
        var rows = new Lowered(NarrowPlans.union(parts), Lists.map(columns, relation::field));
        return new Columns(rows, Lists.map(columns, Attribute::id)).filter(need.filters());
    }

    private static Term converted(Relation input, int position, ColumnType type) {
        Attribute column = input.columns().get(position);
        if (input.field(column).type().equals(type)) {
            return column.slot();
        }
        return new Term.Cast(input.isNullLiteral(position) ? new Term.Literal(null) : column.slot(), type, false);
    }
}
