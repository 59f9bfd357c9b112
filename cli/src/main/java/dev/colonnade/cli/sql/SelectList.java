package dev.colonnade.cli.sql;

import dev.colonnade.Col;
import dev.colonnade.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.SelectItem;

/// The columns that a `SELECT` gives, which its other clauses can refer to by name or position.
final class SelectList {
    /// @param isConstant whether it reads no column
    record Output(String name, Col value, boolean isConstant) {}

    private final Queries queries;
    private final Table input;
    private final List<String> inputNames;
    private final List<Output> outputs = new ArrayList<>();

    SelectList(Queries queries, Table input, List<SelectItem<?>> items) {
        this.queries = queries;
        this.input = input;
        this.inputNames = input.columns();
        items.forEach(this::add);
        if (outputs.isEmpty()) {
            throw Sql.mistake("EXCLUDE leaves no column.");
        }
    }

    List<Output> outputs() {
        return outputs;
    }

    private void add(SelectItem<?> item) {
        if (item.getExpression() instanceof AllColumns star) {
            Clauses.only(item, "expression");
            addAll(star);
            return;
        }
        Expressions expressions = columnsFirst();
        Col value = expressions.of(item.getExpression());
        String name = item.getAlias() != null
                ? aliasOf(item)
                : Expressions.columnName(item.getExpression())
                        .map(column -> spelling(column).orElse(column))
                        .orElseGet(() -> expressions.hasMadeAConstant()
                                ? Identifiers.unmask(item.getExpression().toString())
                                : value.toString());
        outputs.add(new Output(name, value, !expressions.hasMetAName()));
    }

    private static String aliasOf(SelectItem<?> item) {
        Clauses.only(item.getAlias(), "name", "useAs");
        return Identifiers.of(item.getAlias().getName());
    }

    private void addAll(AllColumns star) {
        Clauses.only(star, "table", "exceptColumns", "exceptKeyword");
        List<Col> columns = star instanceof AllTableColumns qualified
                ? input.allColumns(Identifiers.of(qualified.getTable().toString()))
                : input.allColumns();
        List<String> names = input.select(columns.toArray(Col[]::new)).columns();
        List<String> excluded = excluded(star, names);
        for (int index = 0; index < columns.size(); index++) {
            if (excluded.stream().noneMatch(names.get(index)::equalsIgnoreCase)) {
                outputs.add(new Output(names.get(index), columns.get(index), false));
            }
        }
    }

    private static List<String> excluded(AllColumns star, List<String> names) {
        List<String> excluded = new ArrayList<>();
        for (Expression column : Queries.orNone(star.getExceptColumns())) {
            excluded.add(Expressions.bareName(column)
                    .filter(name -> names.stream().anyMatch(name::equalsIgnoreCase))
                    .orElseThrow(() -> Sql.mistake(
                            "EXCLUDE takes some of " + String.join(", ", names) + ", not " + column + ".")));
        }
        return excluded;
    }

    /// How the input spells a column's name, if it has the column.
    private Optional<String> spelling(String name) {
        return inputNames.contains(name)
                ? Optional.of(name)
                : inputNames.stream().filter(name::equalsIgnoreCase).findFirst();
    }

    private OptionalInt indexOf(String name) {
        OptionalInt exact = IntStream.range(0, outputs.size())
                .filter(index -> outputs.get(index).name().equals(name))
                .findFirst();
        return exact.isPresent()
                ? exact
                : IntStream.range(0, outputs.size())
                        .filter(index -> outputs.get(index).name().equalsIgnoreCase(name))
                        .findFirst();
    }

    private Optional<Col> valueOf(String name) {
        return indexOf(name).stream()
                .mapToObj(index -> outputs.get(index).value())
                .findFirst();
    }

    /// A translator for which a name is an output only if the input has no such column.
    Expressions columnsFirst() {
        return new Expressions(queries, (name, _) -> spelling(name).isPresent() ? Optional.empty() : valueOf(name));
    }

    /// A translator for the rows after grouping. There `x` is the output of `sum(x) AS x`, unless it is a key too.
    Expressions afterGrouping(List<Col> keys) {
        return new Expressions(queries, (name, isInAggregate) -> {
            boolean isReachable = isInAggregate
                    || keys.stream()
                            .anyMatch(key -> key.toString()
                                    .equalsIgnoreCase(Col.col(name).toString()));
            return isReachable && spelling(name).isPresent() ? Optional.empty() : valueOf(name);
        });
    }

    /// The output that a whole number means, counting from 0.
    OptionalInt byPosition(Expression expression, String clause) {
        if (!(Expressions.withoutBrackets(expression) instanceof LongValue number)) {
            return OptionalInt.empty();
        }
        long position = number.getBigIntegerValue().bitLength() < Long.SIZE ? number.getValue() : 0;
        if (position < 1 || position > outputs.size()) {
            throw Sql.mistake(clause + " " + number + " is out of range: the columns are 1 to " + outputs.size() + ".");
        }
        return OptionalInt.of((int) position - 1);
    }

    /// The output that a name on its own means.
    OptionalInt byName(Expression expression) {
        return Expressions.bareName(expression).map(this::indexOf).orElseGet(OptionalInt::empty);
    }
}
