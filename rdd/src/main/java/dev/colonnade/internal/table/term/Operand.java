package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.and;
import static dev.colonnade.internal.expr.Exprs.not;
import static dev.colonnade.internal.schema.ColumnType.Simple.BOOLEAN;
import static dev.colonnade.internal.schema.ColumnType.Simple.INTEGER;
import static dev.colonnade.internal.schema.ColumnType.Simple.VARCHAR;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.schema.ColumnType;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// A bound part of a term. Unlike a [Typed], it knows whether it is a literal, whose type gives way to its context.
record Operand(Typed typed, Term term, Site site) {
    ColumnType type() {
        return typed.type();
    }

    boolean isNull() {
        return term instanceof Term.Literal literal && literal.value() == null;
    }

    boolean isTextLiteral() {
        return term instanceof Term.Literal literal && literal.value() instanceof String;
    }

    private boolean isIntegerLiteral() {
        Term unsigned = term instanceof Term.Call call && call.function().equals("negate")
                ? call.arguments().getFirst()
                : term;
        return unsigned instanceof Term.Literal literal && literal.value() instanceof Integer;
    }

    /// Whether this is a literal that can just as well be of `other` type.
    boolean adaptsTo(ColumnType other) {
        return isNull()
                || isTextLiteral()
                || (isIntegerLiteral()
                        && Types.isInteger(other)
                        && Range.of(other).contains(typed.value().bits()));
    }

    boolean convertsTo(ColumnType other) {
        return adaptsTo(other) || other.equals(Types.commonOrNull(type(), other));
    }

    Typed as(ColumnType other) {
        if (isNull()) {
            return Typed.absent(other);
        }
        if (isTextLiteral() && Casts.tryCast(site, typed, other).present().isFalse()) {
            throw new TypeMismatchException(Terms.brief(term) + " is not a valid " + other + "." + Casts.hint(other));
        }
        return Casts.cast(site, typed, other);
    }

    Typed asCondition() {
        if (type() != BOOLEAN && !isNull()) {
            throw new TypeMismatchException(
                    Terms.brief(term) + " is " + type() + ", but a condition is needed. Compare it with something.");
        }
        return as(BOOLEAN);
    }

    /// Where this condition is not null, and has the given value.
    Expr is(boolean value) {
        Typed condition = asCondition();
        return and(condition.present(), value ? condition.value() : not(condition.value()));
    }

    /// The type that all of `operands` convert to, or null.
    ///
    /// @param combine gives the type for two types, or null
    static @Nullable ColumnType commonType(
            List<Operand> operands, BiFunction<ColumnType, ColumnType, @Nullable ColumnType> combine) {
        List<Operand> typed = operands.stream()
                .filter(operand -> !operand.isNull() && !operand.isTextLiteral())
                .toList();
        if (typed.isEmpty()) {
            return operands.stream().anyMatch(Operand::isTextLiteral) ? VARCHAR : INTEGER;
        }
        boolean firstAdapts =
                typed.size() > 1 && typed.getFirst().adaptsTo(typed.get(1).type());
        ColumnType common = typed.get(firstAdapts ? 1 : 0).type();
        for (Operand operand : typed) {
            if (common != null && !operand.adaptsTo(common)) {
                common = combine.apply(common, operand.type());
            }
        }
        return common;
    }
}
