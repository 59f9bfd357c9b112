package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.and;
import static dev.colonnade.internal.expr.Exprs.apply;
import static dev.colonnade.internal.expr.Exprs.not;
import static dev.colonnade.internal.expr.Exprs.or;
import static dev.colonnade.internal.expr.Exprs.select;
import static dev.colonnade.internal.schema.ColumnType.Simple.BOOLEAN;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.schema.ColumnType;
import java.util.List;
import java.util.stream.IntStream;

/// Three-valued logic, and the functions that choose. A row reaches an argument only if those before it have left the
/// result open.
enum Conditional implements SqlFunction {
    AND("condition, condition"),
    OR("condition, condition"),
    NOT("condition"),
    IS_NULL("value"),
    CASE("condition, value, ..."),
    IF("condition, value, value"),
    COALESCE("value, ...");

    private final String parameters;

    Conditional(String parameters) {
        this.parameters = parameters;
    }

    @Override
    public String sqlName() {
        return SqlFunction.super.sqlName().replace('_', ' ');
    }

    @Override
    public String parameters() {
        return parameters;
    }

    @Override
    public Site siteAfter(List<Operand> earlier) {
        Operand last = earlier.getLast();
        return switch (this) {
            case AND, OR -> last.site().where(not(last.is(this == OR)));
            case CASE, IF -> {
                boolean isResult = earlier.size() % 2 == 1;
                Operand condition = isResult ? last : earlier.get(earlier.size() - 2);
                yield condition.site().where(isResult ? condition.is(true) : not(condition.is(true)));
            }
            case COALESCE -> last.site().where(not(last.typed().present()));
            case NOT, IS_NULL -> last.site();
        };
    }

    @Override
    public Typed bind(Arguments arguments) {
        return switch (this) {
            case AND, OR -> connect(arguments.get(0), arguments.get(1));
            case NOT ->
                arguments.result(BOOLEAN, not(arguments.get(0).asCondition().value()));
            case IS_NULL -> new Typed(BOOLEAN, not(arguments.present()), Exprs.TRUE);
            case CASE, IF -> choose(arguments);
            case COALESCE -> coalesce(arguments);
        };
    }

    /// Where one operand is null and the result is not, the other decides it, whatever lies under the null.
    private Typed connect(Operand left, Operand right) {
        Typed a = left.asCondition();
        Typed b = right.asCondition();
        Expr decided = or(left.is(this == OR), right.is(this == OR));
        return new Typed(
                BOOLEAN,
                apply(this == OR ? Op.OR : Op.AND, a.value(), b.value()),
                or(and(a.present(), b.present()), decided));
    }

    private static Typed choose(Arguments arguments) {
        int size = arguments.size();
        ColumnType type = arguments.commonType(IntStream.range(0, size)
                .filter(index -> index % 2 == 1 || index == size - 1)
                .mapToObj(arguments::get)
                .toList());
        Typed result = size % 2 == 1 ? arguments.get(size - 1).as(type) : Typed.absent(type);
        for (int branch = size / 2 - 1; branch >= 0; branch--) {
            Expr taken = arguments.get(2 * branch).is(true);
            Typed value = arguments.get(2 * branch + 1).as(type);
            result = new Typed(
                    type,
                    select(taken, value.value(), result.value()),
                    select(taken, value.present(), result.present()));
        }
        return result;
    }

    private static Typed coalesce(Arguments arguments) {
        ColumnType type = arguments.commonType(arguments.operands());
        Typed result = arguments.operands().getLast().as(type);
        for (int index = arguments.size() - 2; index >= 0; index--) {
            Typed value = arguments.get(index).as(type);
            result = new Typed(
                    type,
                    select(value.present(), value.value(), result.value()),
                    or(value.present(), result.present()));
        }
        return result;
    }
}
