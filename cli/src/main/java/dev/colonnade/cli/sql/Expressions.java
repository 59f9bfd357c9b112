package dev.colonnade.cli.sql;

import dev.colonnade.Col;
import dev.colonnade.ColonnadeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.AnalyticType;
import net.sf.jsqlparser.expression.AnyComparisonExpression;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.DateTimeLiteralExpression;
import net.sf.jsqlparser.expression.DateUnitExpression;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.ExtractExpression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.IntervalExpression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.TimeKeyExpression;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.ExistsExpression;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.Select;

/// Translates expressions.
final class Expressions {
    /// Says which names in a clause stand for an output of the `SELECT`, and not for a column of its input.
    interface Aliases {
        Optional<Col> find(String name, boolean isInAggregate);
    }

    static final Aliases NO_ALIASES = (_, _) -> Optional.empty();

    private final Queries queries;
    private final Aliases aliases;
    private boolean isInAggregate;
    private boolean hasMetAName;
    private boolean hasMadeAConstant;

    Expressions(Queries queries, Aliases aliases) {
        this.queries = queries;
        this.aliases = aliases;
    }

    boolean hasMetAName() {
        return hasMetAName;
    }

    /// Whether a subquery or the clock has been replaced by its value, which is no name for a column.
    boolean hasMadeAConstant() {
        return hasMadeAConstant;
    }

    Col now() {
        return made(Col.lit(queries.pass().now()));
    }

    private Col made(Col constant) {
        hasMadeAConstant = true;
        return constant;
    }

    Col of(Expression written) {
        Expression expression = withoutBrackets(written);
        return switch (expression) {
            case Column _, DateUnitExpression _ -> column(expression);
            case NullValue _ -> Col.lit(null);
            case BooleanValue truth -> Col.lit(truth.getValue());
            case LongValue _, DoubleValue _ -> Literals.number(expression.toString());
            case StringValue text -> Col.lit(text(text));
            case DateTimeLiteralExpression time ->
                Col.lit(Identifiers.of(time.getValue())).cast(time.getType().name());
            case SignedExpression signed -> signed(signed);
            case NotExpression not -> of(not.getExpression()).not();
            case AndExpression _ -> Operators.balanced("and", all(Operators.operands(expression, AndExpression.class)));
            case OrExpression _ -> Operators.balanced("or", all(Operators.operands(expression, OrExpression.class)));
            case BinaryExpression chain when Operators.isArithmetic(chain) -> new Operators(this).arithmetic(chain);
            case CaseExpression cases -> cases(cases);
            case CastExpression cast -> cast(cast);
            case Function call -> new Calls(this).call(call);
            case AnalyticExpression call
            when call.getType() == AnalyticType.FILTER_ONLY -> new Calls(this).filtered(call);
            case TimeKeyExpression clock ->
                new Calls(this).clock(clock.getStringValue().replace("()", ""));
            case Select subquery -> made(new Subqueries(queries).value(subquery));
            case TrimFunction trim -> new Calls(this).trim(trim);
            case ExtractExpression extract ->
                Col.call("date_part", Identifiers.of(extract.getName()), of(extract.getExpression()));
            default -> new Predicates(this).of(expression).orElseThrow(() -> refusal(expression));
        };
    }

    List<Col> all(List<? extends Expression> expressions) {
        return expressions.stream().map(this::of).toList();
    }

    /// The arguments of an aggregate, in which names mean the input's columns.
    List<Col> aggregated(List<? extends Expression> expressions) {
        boolean before = isInAggregate;
        isInAggregate = true;
        List<Col> arguments = all(expressions);
        isInAggregate = before;
        return arguments;
    }

    private static ColonnadeException refusal(Expression expression) {
        return Sql.unsupported(
                switch (expression) {
                    case AnalyticExpression window ->
                        window.getType() == AnalyticType.WITHIN_GROUP ? "WITHIN GROUP" : "OVER";
                    case ExistsExpression _ -> "EXISTS, other than in WHERE, on its own or joined to the rest by AND,";
                    case AnyComparisonExpression any -> any.getAnyType().name();
                    case IntervalExpression _ -> "INTERVAL, other than added to a date or time or taken from one,";
                    case ExpressionList<?> _ -> "A row of values, such as " + expression + ",";
                    case AllColumns _ -> "* inside an expression";
                    case BinaryExpression operator -> operator.getStringExpression();
                    default -> expression.toString();
                });
    }

    static Expression withoutBrackets(Expression expression) {
        return expression instanceof ParenthesedExpressionList<?> list && list.size() == 1
                ? withoutBrackets(list.getFirst())
                : expression;
    }

    /// The name of the column that the expression is, if it is one. JSqlParser takes `year` and the like for units.
    static Optional<String> columnName(Expression expression) {
        return switch (withoutBrackets(expression)) {
            case Column column -> Optional.of(Identifiers.of(column.getColumnName()));
            case DateUnitExpression unit -> Optional.of(unit.getType().name().toLowerCase(Locale.ROOT));
            default -> Optional.empty();
        };
    }

    /// Like [#columnName], if no table qualifies it.
    static Optional<String> bareName(Expression expression) {
        return withoutBrackets(expression) instanceof Column column && column.getTable() != null
                ? Optional.empty()
                : columnName(expression);
    }

    private Col column(Expression expression) {
        hasMetAName = true;
        String name = columnName(expression).orElseThrow();
        if (expression instanceof Column column) {
            Clauses.only(column, "table", "columnName", "tableDelimiter");
            if (column.getTable() != null) {
                return Col.col(Identifiers.of(column.getTable().toString()), name);
            }
        }
        return aliases.find(name, isInAggregate).orElseGet(() -> Col.col(name));
    }

    static String text(StringValue text) {
        Clauses.only(text, "value", "quoteStr");
        return text.getValue().replace("''", "'");
    }

    /// A sign is part of a number, so that the least `INTEGER` is one.
    private Col signed(SignedExpression signed) {
        Expression operand = signed.getExpression();
        if (signed.getSign() == '+') {
            return of(operand);
        }
        return operand instanceof LongValue || operand instanceof DoubleValue
                ? Literals.number("-" + operand)
                : of(operand).negate();
    }

    private Col cases(CaseExpression cases) {
        Col subject = cases.getSwitchExpression() == null ? null : of(cases.getSwitchExpression());
        List<Col> parts = new ArrayList<>();
        for (WhenClause when : cases.getWhenClauses()) {
            Col condition = of(when.getWhenExpression());
            parts.add(subject == null ? condition : subject.eq(condition));
            parts.add(of(when.getThenExpression()));
        }
        if (cases.getElseExpression() != null) {
            parts.add(of(cases.getElseExpression()));
        }
        return Col.call("case", parts.toArray());
    }

    private Col cast(CastExpression cast) {
        Clauses.only(cast, "keyword", "leftExpression", "colDataType", "isImplicitCast");
        Col value = of(cast.getLeftExpression());
        String type = cast.getColDataType().toString().replaceAll(" *([(,]) *", "$1");
        String keyword = Objects.requireNonNullElse(cast.keyword, "CAST").toUpperCase(Locale.ROOT);
        return switch (keyword) {
            case "CAST" -> value.cast(type);
            case "TRY_CAST" -> value.tryCast(type);
            default -> throw Sql.unsupported(keyword);
        };
    }
}
