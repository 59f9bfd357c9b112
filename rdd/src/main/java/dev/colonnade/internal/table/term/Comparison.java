package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.and;
import static dev.colonnade.internal.expr.Exprs.convert;
import static dev.colonnade.internal.expr.Exprs.not;
import static dev.colonnade.internal.expr.Exprs.or;
import static dev.colonnade.internal.expr.Exprs.select;
import static dev.colonnade.internal.expr.Exprs.with;
import static dev.colonnade.internal.schema.ColumnType.Simple.BOOLEAN;
import static dev.colonnade.internal.schema.ColumnType.Simple.VARCHAR;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.NumberList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The operators and functions that compare.
enum Comparison implements SqlFunction {
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    AT_MOST("<="),
    GREATER(">"),
    AT_LEAST(">="),
    DISTINCT("is distinct from"),
    NULLIF("nullif"),
    IN("in"),
    GREATEST("greatest"),
    LEAST("least");

    /// More known candidates than this are looked up, rather than tried in turn.
    private static final int MAX_TRIED = 16;

    private final String sqlName;

    Comparison(String sqlName) {
        this.sqlName = sqlName;
    }

    @Override
    public String sqlName() {
        return sqlName;
    }

    @Override
    public String parameters() {
        return switch (this) {
            case IN, GREATEST, LEAST -> "value, ...";
            default -> "value, value";
        };
    }

    @Override
    public Typed bind(Arguments arguments) {
        return switch (this) {
            case EQUAL -> arguments.result(BOOLEAN, order(arguments).isEqual());
            case NOT_EQUAL -> arguments.result(BOOLEAN, not(order(arguments).isEqual()));
            case LESS -> arguments.result(BOOLEAN, order(arguments).isLess());
            case AT_MOST ->
                arguments.result(BOOLEAN, not(order(arguments).reversed().isLess()));
            case GREATER ->
                arguments.result(BOOLEAN, order(arguments).reversed().isLess());
            case AT_LEAST -> arguments.result(BOOLEAN, not(order(arguments).isLess()));
            case DISTINCT -> {
                Expr either = or(
                        arguments.get(0).typed().present(),
                        arguments.get(1).typed().present());
                yield new Typed(BOOLEAN, and(either, not(bothEqual(arguments))), Exprs.TRUE);
            }
            case NULLIF -> {
                Typed value = arguments.get(0).typed();
                yield new Typed(value.type(), value.value(), and(value.present(), not(bothEqual(arguments))));
            }
            case IN -> in(arguments);
            case GREATEST, LEAST -> extreme(arguments);
        };
    }

    private Expr bothEqual(Arguments arguments) {
        return and(arguments.present(), order(arguments).isEqual());
    }

    private Order order(Arguments arguments) {
        return Order.of(arguments.strict(), arguments.get(0), arguments.get(1), comparedType(arguments));
    }

    private ColumnType comparedType(Arguments arguments) {
        ColumnType type = Operand.commonType(arguments.operands(), this::comparedType);
        if (type == null || type instanceof NumberList) {
            throw arguments.mistake("the types " + Arguments.types(arguments.operands()) + " cannot be compared"
                    + (type == null ? ". Use CAST to make them alike" : ""));
        }
        return type;
    }

    /// Text that is tested for equality is read as the other type. To order it so would surprise: is '10' below 9?
    private @Nullable ColumnType comparedType(ColumnType a, ColumnType b) {
        boolean orders = this == LESS || this == AT_MOST || this == GREATER || this == AT_LEAST;
        if ((a == VARCHAR || b == VARCHAR) && !orders) {
            return a == VARCHAR ? b : a;
        }
        if ((a == BOOLEAN && Types.isNumber(b)) || (b == BOOLEAN && Types.isNumber(a))) {
            return a == BOOLEAN ? b : a;
        }
        return Types.commonOrNull(a, b);
    }

    private Typed in(Arguments arguments) {
        ColumnType type = comparedType(arguments);
        List<Typed> all =
                arguments.operands().stream().map(each -> each.as(type)).toList();
        Typed sought = all.getFirst();
        List<Typed> candidates = all.subList(1, all.size());
        Site site = arguments.site().where(sought.present());
        List<Expr> known = candidates.stream()
                .filter(Comparison::isKnown)
                .map(Typed::value)
                .toList();
        boolean looksUp = known.size() > MAX_TRIED;
        Expr found = looksUp ? lookUp(site, sought.value(), known) : Exprs.FALSE;
        for (Typed candidate : candidates) {
            if (!looksUp || !isKnown(candidate)) {
                var order = new Order(site.where(candidate.present()), sought.value(), candidate.value());
                found = or(found, and(candidate.present(), order.isEqual()));
            }
        }
        return new Typed(BOOLEAN, found, and(sought.present(), or(found, Typed.allPresent(candidates))));
    }

    private static boolean isKnown(Typed candidate) {
        return candidate.value().isKnown() && candidate.present().isTrue();
    }

    private static Expr lookUp(Site site, Expr sought, List<Expr> candidates) {
        if (sought.type().isHeap()) {
            Set<@Nullable Object> set = new HashSet<>();
            candidates.forEach(candidate -> set.add(candidate.object()));
            return site.call(Methods.of(Set.class, "contains"), Literals.object(set), sought);
        }
        long[] sorted =
                candidates.stream().mapToLong(each -> key(each).bits()).sorted().toArray();
        Expr position = site.call(
                Methods.of(Arrays.class, "binarySearch", long[].class, long.class),
                Literals.object(sorted),
                key(sought));
        return not(with(position, Op.LESS, 0));
    }

    /// A `long` that is the same for equal values.
    private static Expr key(Expr value) {
        return convert(
                value.type().isFloatingPoint() ? Exprs.canonicalBits(Reals.withoutNegativeZero(value)) : value,
                Type.LONG);
    }

    /// Skips nulls, and as in DuckDB never gives a FLOAT of -0.0.
    private Typed extreme(Arguments arguments) {
        ColumnType type = arguments.commonType(arguments.operands());
        if (type instanceof NumberList) {
            throw arguments.mistake("lists cannot be compared");
        }
        Typed best = arguments.get(0).as(type);
        for (Operand operand : arguments.operands().subList(1, arguments.size())) {
            Typed next = operand.as(type);
            var order =
                    new Order(arguments.site().where(and(best.present(), next.present())), best.value(), next.value());
            Expr beats = (this == GREATEST ? order : order.reversed()).isLess();
            Expr wins = and(next.present(), or(not(best.present()), beats));
            best = new Typed(type, select(wins, next.value(), best.value()), or(best.present(), next.present()));
        }
        return type == ColumnType.Simple.FLOAT ? Typed.of(type, Keys.forEquality(best)) : best;
    }
}
