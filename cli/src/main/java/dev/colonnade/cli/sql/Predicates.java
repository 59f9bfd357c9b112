package dev.colonnade.cli.sql;

import dev.colonnade.Col;
import java.util.Optional;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.EqualsTo;
import net.sf.jsqlparser.expression.operators.relational.GreaterThan;
import net.sf.jsqlparser.expression.operators.relational.GreaterThanEquals;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.MinorThan;
import net.sf.jsqlparser.expression.operators.relational.MinorThanEquals;
import net.sf.jsqlparser.expression.operators.relational.NotEqualsTo;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.statement.select.Select;

/// Translates comparisons, and the tests that have keywords.
record Predicates(Expressions expressions) {
    /// Empty if the expression is none of them.
    Optional<Col> of(Expression expression) {
        return Optional.ofNullable(
                switch (expression) {
                    case EqualsTo _, MinorThan _, MinorThanEquals _, GreaterThan _, GreaterThanEquals _ ->
                        compare(((ComparisonOperator) expression).getStringExpression(), (ComparisonOperator)
                                expression);
                    case NotEqualsTo comparison -> compare("<>", comparison);
                    case IsDistinctExpression test -> negatedIf(test.isNot(), compare("is distinct from", test));
                    case LikeExpression like -> negatedIf(like.isNot(), like(like));
                    case InExpression in -> negatedIf(in.isNot(), in(in));
                    case Between between -> negatedIf(between.isNot(), between(between));
                    case IsNullExpression test ->
                        negatedIf(
                                test.isNot() || test.isUseNotNull(),
                                expressions.of(test.getLeftExpression()).isNull());
                    case IsBooleanExpression test ->
                        negatedIf(
                                !test.isNot(),
                                Col.call(
                                        "is distinct from",
                                        expressions.of(test.getLeftExpression()).cast("BOOLEAN"),
                                        test.isTrue()));
                    default -> null;
                });
    }

    private static Col negatedIf(boolean isNegated, Col test) {
        return isNegated ? test.not() : test;
    }

    private Col compare(String operator, BinaryExpression test) {
        Clauses.only(test, "leftExpression", "rightExpression", "operator", "not", "likeKeyWord");
        return Col.call(operator, expressions.of(test.getLeftExpression()), expressions.of(test.getRightExpression()));
    }

    private Col like(LikeExpression like) {
        return switch (like.getLikeKeyWord()) {
            case LIKE -> compare("like", like);
            case ILIKE -> compare("ilike", like);
            default -> throw Sql.unsupported(like.getLikeKeyWord().name());
        };
    }

    private Col in(InExpression in) {
        Clauses.only(in, "leftExpression", "rightExpression", "not");
        if (in.getRightExpression() instanceof Select) {
            throw Sql.mistake(
                    "IN with a subquery is supported only in WHERE, on its own or joined to the rest by AND.");
        }
        if (!(in.getRightExpression() instanceof ParenthesedExpressionList<?> candidates) || candidates.isEmpty()) {
            throw Sql.mistake("IN needs one or more values in brackets, not " + in.getRightExpression() + ".");
        }
        return expressions
                .of(in.getLeftExpression())
                .in(expressions.all(candidates).toArray());
    }

    private Col between(Between between) {
        Clauses.only(
                between, "leftExpression", "not", "betweenExpressionStart", "betweenExpressionEnd", "usingAsymmetric");
        return expressions
                .of(between.getLeftExpression())
                .between(
                        expressions.of(between.getBetweenExpressionStart()),
                        expressions.of(between.getBetweenExpressionEnd()));
    }
}
