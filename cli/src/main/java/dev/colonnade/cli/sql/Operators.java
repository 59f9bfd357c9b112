package dev.colonnade.cli.sql;

import static java.util.Objects.requireNonNull;

import dev.colonnade.Col;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.IntervalExpression;
import net.sf.jsqlparser.expression.operators.arithmetic.Addition;
import net.sf.jsqlparser.expression.operators.arithmetic.Concat;
import net.sf.jsqlparser.expression.operators.arithmetic.Division;
import net.sf.jsqlparser.expression.operators.arithmetic.IntegerDivision;
import net.sf.jsqlparser.expression.operators.arithmetic.Modulo;
import net.sf.jsqlparser.expression.operators.arithmetic.Multiplication;
import net.sf.jsqlparser.expression.operators.arithmetic.Subtraction;

/// Translates chains of operators. They are flattened first, since they may be thousands long, and since JSqlParser
/// binds `||` more tightly than SQL does.
record Operators(Expressions expressions) {
    /// The operators on values, from the loosest to the tightest.
    private static final List<Map<Class<?>, String>> LEVELS = List.of(
            Map.of(Concat.class, "||"),
            Map.of(Addition.class, "+", Subtraction.class, "-"),
            Map.of(Multiplication.class, "*", Division.class, "/", IntegerDivision.class, "//", Modulo.class, "%"));

    static boolean isArithmetic(Expression expression) {
        return LEVELS.stream().anyMatch(level -> level.containsKey(expression.getClass()));
    }

    /// The operands of `a AND b AND c`, or of `OR`, in order.
    static List<Expression> operands(Expression chain, Class<? extends BinaryExpression> operator) {
        List<Expression> operands = new ArrayList<>();
        for (Deque<Expression> pending = new ArrayDeque<>(List.of(chain)); !pending.isEmpty(); ) {
            Expression next = Expressions.withoutBrackets(pending.pop());
            if (operator.isInstance(next)) {
                Clauses.only(next, "leftExpression", "rightExpression");
                pending.push(operator.cast(next).getRightExpression());
                pending.push(operator.cast(next).getLeftExpression());
            } else {
                operands.add(next);
            }
        }
        return operands;
    }

    /// Joins operands by an associative operator, in as few levels as can be.
    static Col balanced(String operator, List<Col> operands) {
        int half = operands.size() / 2;
        return half == 0
                ? operands.getFirst()
                : Col.call(
                        operator,
                        balanced(operator, operands.subList(0, half)),
                        balanced(operator, operands.subList(half, operands.size())));
    }

    Col arithmetic(Expression chain) {
        List<Expression> written = new ArrayList<>(inOrder(chain));
        if (written.getFirst() instanceof IntervalExpression && written.get(1) instanceof Addition) {
            Collections.swap(written, 0, 2);
        }
        return climb(new ArrayDeque<>(written), 0);
    }

    /// Operands and operators by turns, as they were written.
    private static Deque<Expression> inOrder(Expression chain) {
        Deque<Expression> written = new ArrayDeque<>();
        Expression rest = chain;
        while (rest instanceof BinaryExpression operator && isArithmetic(operator)) {
            inOrder(operator.getRightExpression()).reversed().forEach(written::push);
            written.push(operator);
            rest = operator.getLeftExpression();
        }
        written.push(rest);
        return written;
    }

    private Col climb(Deque<Expression> written, int level) {
        if (level == LEVELS.size()) {
            return expressions.of(written.pop());
        }
        Map<Class<?>, String> symbols = LEVELS.get(level);
        Col result = climb(written, level + 1);
        while (!written.isEmpty() && symbols.containsKey(written.element().getClass())) {
            String symbol = requireNonNull(symbols.get(written.pop().getClass()));
            if (written.element() instanceof IntervalExpression interval
                    && (symbol.equals("+") || symbol.equals("-"))) {
                written.pop();
                result = Intervals.shift(result, interval, symbol.equals("-"), expressions);
            } else {
                result = Col.call(symbol, result, climb(written, level + 1));
            }
        }
        return result;
    }
}
