package dev.colonnade.internal.table;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Guard;
import dev.colonnade.internal.expr.Interpreter;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.io.Condition;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.shuffle.Ordering;
import dev.colonnade.internal.table.term.Binder;
import dev.colonnade.internal.table.term.QueryException;
import dev.colonnade.internal.table.term.Term;
import dev.colonnade.internal.table.term.Typed;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Conditions that are all to be true, in the order that they are tested, and how they move towards the files.
final class Filters {
    private Filters() {}

    static List<Term> conjuncts(Term condition) {
        List<Term> conjuncts = new ArrayList<>();
        for (Deque<Term> pending = new ArrayDeque<>(List.of(condition)); !pending.isEmpty(); ) {
            Term term = pending.pop();
            if (term instanceof Term.Call call && call.function().equals("and")) {
                call.arguments().reversed().forEach(pending::push);
            } else {
                conjuncts.add(term);
            }
        }
        return conjuncts;
    }

    /// Takes out of `filters` those that read only `columns` and can be tested earlier.
    ///
    /// @param seesMoreRows whether the earlier place has rows that the later has not. One that can fail must not
    ///     meet those, nor overtake another that may be what protects it.
    static List<Term> takeOut(List<Term> filters, Set<Integer> columns, Relation filtered, boolean seesMoreRows) {
        List<Term> taken = new ArrayList<>();
        boolean isExposed = seesMoreRows;
        for (Iterator<Term> left = filters.iterator(); left.hasNext(); ) {
            Term filter = left.next();
            if (columns.containsAll(Names.slots(List.of(filter))) && !(isExposed && canFail(filter, filtered))) {
                taken.add(filter);
                left.remove();
            } else {
                isExposed = true;
            }
        }
        return taken;
    }

    static boolean canFail(Term filter, Relation filtered) {
        Binder binder = Typing.binder(filtered.fields()::get);
        binder.bindCondition(filter);
        return !Guard.anyFails(binder.guards()).isFalse();
    }

    /// What a file reader can use of some filters.
    ///
    /// @param fields the file's columns, by their numbers
    static List<Condition> conditions(List<Term> filters, Map<Integer, Field> fields) {
        return filters.stream()
                .flatMap(filter -> condition(filter, fields).stream())
                .toList();
    }

    private static Optional<Condition> condition(Term filter, Map<Integer, Field> fields) {
        if (!(filter instanceof Term.Call(String function, List<Term> arguments)) || arguments.isEmpty()) {
            return Optional.empty();
        }
        boolean isMirrored =
                arguments.size() == 2 && !function.equals("in") && arguments.getLast() instanceof Term.Slot;
        List<Term> ordered = isMirrored ? arguments.reversed() : arguments;
        List<Term> others = ordered.subList(1, ordered.size());
        if (!(ordered.getFirst() instanceof Term.Slot slot)
                || !Names.slots(others).isEmpty()) {
            return Optional.empty();
        }
        Field field = requireNonNull(fields.get(slot.id()));
        if (function.equals("is null")) {
            return Optional.of(new Condition.IsNull(field.name()));
        }
        boolean isEquality = function.equals("=") || function.equals("in");
        boolean isUpper = function.matches(isMirrored ? ">=?" : "<=?");
        if (!isEquality && !function.matches("[<>]=?")) {
            return Optional.empty();
        }
        List<Object> values = others.stream()
                .flatMap(other -> exactly(other, field.type()).stream())
                .sorted(Ordering.NATURAL)
                .toList();
        if (values.isEmpty() || values.size() < others.size()) {
            return Optional.empty();
        }
        return Optional.of(new Condition.Between(
                field.name(),
                isEquality || !isUpper ? values.getFirst() : null,
                isEquality || isUpper ? values.getLast() : null));
    }

    /// A constant as a value of a column's type, if the two compare as equal.
    private static Optional<Object> exactly(Term constant, ColumnType type) {
        Binder binder = Typing.binder(_ -> null);
        try {
            Term converted = new Term.Cast(constant, type, true);
            Expr isExact = binder.bindCondition(Term.Call.of("=", converted, constant));
            Typed value = binder.bind(converted);
            var interpreter = new Interpreter();
            boolean holds = Boolean.TRUE.equals(
                    interpreter.materialize(Value.of(Exprs.and(isExact, Exprs.not(Guard.anyFails(binder.guards()))))));
            return Optional.ofNullable(
                            holds && comparesAs(binder.bind(constant).type(), type)
                                    ? interpreter.materialize(value.stored())
                                    : null)
                    .map(type::toJava);
        } catch (QueryException _) {
            return Optional.empty();
        }
    }

    /// If the column is converted for the comparison instead, that must not round it or change its order.
    private static boolean comparesAs(ColumnType constant, ColumnType column) {
        boolean isFloating = constant == ColumnType.Simple.DOUBLE || constant == ColumnType.Simple.FLOAT;
        return isFloating
                ? column.equals(constant) || column == ColumnType.Simple.DOUBLE
                : column != ColumnType.Simple.VARCHAR || constant.equals(column);
    }
}
