package dev.colonnade.cli.sql;

import static java.util.stream.Collectors.joining;

import dev.colonnade.Col;
import dev.colonnade.JoinType;
import dev.colonnade.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.TableFunction;

/// Translates `FROM`: files, named tables, subqueries, and their joins.
record Sources(Queries queries) {
    /// A comma binds less tightly than `JOIN`, though JSqlParser puts both in one list.
    Table joined(FromItem first, List<Join> joins) {
        List<Table> factors = new ArrayList<>(List.of(table(first)));
        for (Join join : joins) {
            Clauses.only(
                    join,
                    "fromItem",
                    "onExpressions",
                    "usingColumns",
                    "simple",
                    "cross",
                    "inner",
                    "left",
                    "right",
                    "full",
                    "outer",
                    "semi",
                    "natural");
            Table right = table(join.getFromItem());
            factors.add(join.isSimple() ? checkedProduct(right, join) : join(factors.removeLast(), right, join));
        }
        return factors.stream().reduce(Sources::product).orElseThrow();
    }

    private static Table checkedProduct(Table right, Join join) {
        if (!join.getOnExpressions().isEmpty() || !join.getUsingColumns().isEmpty()) {
            throw Sql.mistake("A comma or CROSS JOIN takes no ON or USING.");
        }
        return right;
    }

    /// The planner makes a join on keys of it, if `WHERE` has some.
    private static Table product(Table left, Table right) {
        return left.join(right, JoinType.INNER, Col.lit(true));
    }

    private Table join(Table left, Table right, Join join) {
        if (join.isCross()) {
            return product(left, checkedProduct(right, join));
        }
        if (!join.getUsingColumns().isEmpty()) {
            return left.join(
                    right,
                    type(join),
                    join.getUsingColumns().stream()
                            .map(column -> Identifiers.of(column.toString()))
                            .toArray(String[]::new));
        }
        if (join.getOnExpressions().size() != 1) {
            throw Sql.mistake(
                    "Each JOIN needs one ON or USING straight after its table. CROSS JOIN gives every pair of rows.");
        }
        return left.join(
                right,
                type(join),
                new Expressions(queries, Expressions.NO_ALIASES)
                        .of(join.getOnExpressions().iterator().next()));
    }

    private static JoinType type(Join join) {
        if (join.isSemi()) {
            return join.isNatural() ? JoinType.ANTI : JoinType.SEMI; // See Dialect.
        }
        if (join.isLeft()) {
            return JoinType.LEFT;
        }
        if (join.isRight()) {
            return JoinType.RIGHT;
        }
        if (join.isOuter() && !join.isFull()) {
            throw Sql.mistake("OUTER JOIN needs LEFT, RIGHT or FULL before it.");
        }
        return join.isFull() ? JoinType.FULL : JoinType.INNER;
    }

    private Table table(FromItem item) {
        Table table = switch (item) {
            case net.sf.jsqlparser.schema.Table name -> named(name);
            case Select select -> queries.table(select);
            case ParenthesedFromItem brackets -> {
                Clauses.only(brackets, "fromItem", "joins", "alias");
                yield joined(brackets.getFromItem(), Queries.orNone(brackets.getJoins()));
            }
            case TableFunction function ->
                throw Sql.mistake("The table function " + function.getFunction().getName()
                        + " is not supported. A file is read with FROM 'name.csv'.");
            default -> throw Sql.unsupported("FROM " + item);
        };
        return item.getAlias() == null ? table : aliased(table, item.getAlias());
    }

    /// A file's alias is its name, up to the first dot.
    private Table named(net.sf.jsqlparser.schema.Table table) {
        Clauses.only(table, "partItems", "partDelimiters", "alias");
        String name =
                table.getNameParts().reversed().stream().map(Identifiers::of).collect(joining("."));
        Table known = queries.named().get(name.toLowerCase(Locale.ROOT));
        if (known != null) {
            return known.alias(name);
        }
        return queries.files()
                .apply(name)
                .alias(name.replaceFirst("/+$", "").replaceFirst(".*/", "").replaceFirst("\\..*", ""));
    }

    private static Table aliased(Table table, Alias alias) {
        List<Alias.AliasColumn> columns = Queries.orNone(alias.getAliasColumns());
        columns.forEach(column -> Clauses.only(column, "name"));
        return renamed(
                        table,
                        columns.stream()
                                .map(column -> Identifiers.of(column.name))
                                .toList())
                .alias(Identifiers.of(alias.getName()));
    }

    /// The table with other names for its first columns.
    static Table renamed(Table table, List<String> names) {
        if (names.isEmpty()) {
            return table;
        }
        Col[] columns = table.allColumns().toArray(Col[]::new);
        if (names.size() > columns.length) {
            throw Sql.mistake("There are " + names.size() + " names for " + columns.length + " columns: "
                    + String.join(", ", names) + ".");
        }
        for (int index = 0; index < names.size(); index++) {
            columns[index] = columns[index].as(names.get(index));
        }
        return table.select(columns);
    }
}
