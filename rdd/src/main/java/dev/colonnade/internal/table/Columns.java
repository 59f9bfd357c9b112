package dev.colonnade.internal.table;

import static java.util.stream.Collectors.joining;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.term.Binder;
import dev.colonnade.internal.table.term.Term;
import dev.colonnade.internal.table.term.Terms;
import dev.colonnade.internal.table.term.Typed;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;

/// Rows in a plan, and which of a relation's columns they hold.
///
/// @param ids the number of each field
record Columns(Lowered rows, List<Integer> ids) {
    /// Binds terms to a program's rows.
    interface Body extends Serializable {
        Program apply(Program program, Binder binder);
    }

    /// A step that is written in terms of these columns. The guards of all that it binds are kept.
    PlanNode then(String description, Body body) {
        return then(description, false, body);
    }

    private PlanNode then(String description, boolean filters, Body body) {
        List<Field> fields = rows.fields();
        List<Integer> numbers = ids;
        return rows.plan()
                .then(new RowStep.Computed(
                        description,
                        program -> {
                            List<Typed> values = Lowered.columns(program.result(), fields);
                            var binder = new Binder(slot -> values.get(numbers.indexOf(slot.id())), program.keep());
                            return body.apply(program, binder);
                        },
                        false,
                        filters));
    }

    Field field(int id) {
        return rows.fields().get(ids.indexOf(id));
    }

    /// The type of a term, and whether it may be null.
    Field fieldOf(Term term) {
        return Typing.binder(this::field).bind(term).field(Terms.describe(term));
    }

    Columns filter(List<Term> conditions) {
        PlanNode plan = rows.plan();
        for (Term condition : conditions) {
            plan = new Columns(new Lowered(plan, rows.fields()), ids)
                    .then("filter " + Terms.describe(condition), true, (program, binder) -> {
                        Expr keep = binder.bindCondition(condition);
                        return program.guardedBy(binder.guards()).thenFilter(keep);
                    });
        }
        return new Columns(new Lowered(plan, rows.fields()), ids);
    }

    /// A column for each term.
    Lowered compute(List<? extends Term> terms) {
        List<Term> all = List.copyOf(terms);
        if (Lists.map(all, term -> term instanceof Term.Slot slot ? slot.id() : -1)
                .equals(ids)) {
            return rows;
        }
        List<Field> fields = Lists.map(all, this::fieldOf);
        return new Lowered(
                then("select " + names(fields), (program, binder) -> {
                    Value row = Lowered.tuple(
                            Lists.map(all, term -> binder.bind(term).stored()));
                    return program.thenMap(row, binder.guards());
                }),
                fields);
    }

    private static String names(List<Field> fields) {
        return fields.isEmpty() ? "no column" : fields.stream().map(Field::name).collect(joining(", "));
    }

    List<Term> slots(Collection<Integer> wanted) {
        return Lists.map(List.copyOf(wanted), id -> new Term.Slot(id, field(id).name()));
    }

    /// Just some of the columns, in the order given.
    Columns only(Collection<Integer> wanted) {
        return new Columns(compute(slots(wanted)), List.copyOf(wanted));
    }

    /// The same columns, from another plan.
    Columns from(PlanNode plan) {
        return new Columns(new Lowered(plan, rows.fields()), ids);
    }
}
