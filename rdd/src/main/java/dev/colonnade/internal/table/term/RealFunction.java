package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.schema.ColumnType.Simple.DOUBLE;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.MathFunction;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A function of doubles that is one of [Math]'s.
record RealFunction(String name, MathFunction function) implements SqlFunction {
    static List<RealFunction> all() {
        return Stream.of("CBRT EXP LOG10 SIN COS TAN ASIN ACOS ATAN ATAN2 SINH COSH TANH".split(" "))
                .map(name -> new RealFunction(name, MathFunction.valueOf(name)))
                .toList();
    }

    @Override
    public String parameters() {
        return function.arity() == 1 ? "number" : "number, number";
    }

    @Override
    public Typed bind(Arguments arguments) {
        Expr[] operands =
                IntStream.range(0, arguments.size()).mapToObj(arguments::real).toArray(Expr[]::new);
        return arguments.result(DOUBLE, Exprs.math(function, operands));
    }
}
