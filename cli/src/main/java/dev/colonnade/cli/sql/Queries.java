package dev.colonnade.cli.sql;

import dev.colonnade.Col;
import dev.colonnade.Colonnade;
import dev.colonnade.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.Values;
import net.sf.jsqlparser.statement.select.WithItem;
import org.jspecify.annotations.Nullable;

/// Translates whole queries: `WITH`, [SetOperations] and brackets around each [Selection].
///
/// @param named the tables that `WITH` has named so far, in lower case
record Queries(Colonnade context, Function<String, Table> files, Pass pass, Map<String, Table> named) {
    private static final List<String> COMMON_CLAUSES =
            List.of("withItemsList", "orderByElements", "limit", "offset", "fetch", "alias");

    Table table(Select select) {
        Queries scope = this;
        for (WithItem<?> item : orNone(select.getWithItemsList())) {
            scope = scope.with(item);
        }
        return switch (select) {
            case PlainSelect plain -> scope.plain(plain);
            case SetOperationList list -> {
                only(list, "selects", "operations");
                yield new SetOperations(scope).of(list);
            }
            case ParenthesedSelect brackets -> {
                only(brackets, "select");
                yield Selection.arrange(scope, scope.table(brackets.getSelect()), brackets);
            }
            case Values _ -> throw Sql.unsupported("VALUES");
            default -> throw Sql.unsupported("A query without SELECT");
        };
    }

    private static void only(Select select, String... own) {
        Clauses.only(
                select, Stream.concat(COMMON_CLAUSES.stream(), Stream.of(own)).toArray(String[]::new));
    }

    /// JSqlParser has null for an empty list.
    static <T> List<T> orNone(@Nullable List<T> list) {
        return list == null ? List.of() : list;
    }

    private Queries with(WithItem<?> item) {
        // Whether it is materialized makes no difference to the rows.
        Clauses.only(item, "statement", "alias", "withItemList", "materialized", "usingNot");
        if (!(item.getParenthesedStatement() instanceof ParenthesedSelect select)) {
            throw Sql.unsupported("WITH of anything but a SELECT");
        }
        List<String> columns = orNone(item.getWithItemList()).stream()
                .map(Object::toString)
                .map(Identifiers::of)
                .toList();
        Map<String, Table> more = new HashMap<>(named);
        more.put(Identifiers.of(item.getAliasName()).toLowerCase(Locale.ROOT), Sources.renamed(table(select), columns));
        return new Queries(context, files, pass, more);
    }

    private Table plain(PlainSelect select) {
        only(select, "distinct", "selectItems", "fromItem", "joins", "where", "groupBy", "having");
        if (select.getFromItem() != null) {
            return Selection.of(
                    this, new Sources(this).joined(select.getFromItem(), orNone(select.getJoins())), select);
        }
        if (select.getSelectItems().stream().anyMatch(item -> item.getExpression() instanceof AllColumns)) {
            throw Sql.mistake("SELECT * needs a FROM.");
        }
        return Selection.of(this, context.range(0, 1, 1).toTable().select(new Col[0]), select);
    }
}
