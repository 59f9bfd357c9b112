package dev.colonnade.cli.sql;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import net.sf.jsqlparser.parser.ASTNodeAccessImpl;

/// Keeps any part of a query from being ignored. JSqlParser knows the clauses of a dozen dialects, and more with each
/// release, so whoever translates a node lists the fields that it reads, and any other must be unset.
final class Clauses {
    /// The clauses whose fields are not named after their SQL.
    private static final Map<String, String> NAMES = Map.ofEntries(
            Map.entry("onSelectItems", "DISTINCT ON"),
            Map.entry("escapeExpression", "ESCAPE"),
            Map.entry("orderByElements", "ORDER BY inside a function"),
            Map.entry("funcOrderBy", "ORDER BY inside a function"),
            Map.entry("nullHandling", "IGNORE NULLS or RESPECT NULLS"),
            Map.entry("namedParameters", "A keyword among a function's arguments"),
            Map.entry("mysqlWithRollup", "WITH ROLLUP"),
            Map.entry("replaceExpressions", "* REPLACE"),
            Map.entry("usingSymmetric", "BETWEEN SYMMETRIC"),
            Map.entry("byExpressions", "LIMIT BY"),
            Map.entry("forMode", "FOR UPDATE or FOR SHARE"),
            Map.entry("forUpdateBeforeOrderBy", "FOR UPDATE or FOR SHARE"),
            Map.entry("oracleHierarchical", "CONNECT BY"),
            Map.entry("prefix", "A letter before a string"));

    private Clauses() {}

    /// Refuses each clause of the node but those in the fields that are named.
    static void only(Object node, String... understood) {
        List<String> allowed = List.of(understood);
        for (Class<?> type = node.getClass();
                type != ASTNodeAccessImpl.class && type != Object.class;
                type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())
                        && !allowed.contains(field.getName())
                        && isSet(field, node)) {
                    throw Sql.unsupported(NAMES.getOrDefault(field.getName(), inWords(field.getName())));
                }
            }
        }
    }

    private static boolean isSet(Field field, Object node) {
        try {
            field.setAccessible(true);
            return switch (field.get(node)) {
                case null -> false;
                case Boolean flag -> flag;
                case Integer code -> code != 0;
                case Enum<?> mode -> !mode.name().equals("NONE");
                case Collection<?> parts -> !parts.isEmpty();
                default -> true;
            };
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /// `LIMIT BY` for `limitBy`.
    static String inWords(String javaName) {
        return javaName.replaceAll("(?<=[a-z])(?=[A-Z])", " ").toUpperCase(Locale.ROOT);
    }
}
