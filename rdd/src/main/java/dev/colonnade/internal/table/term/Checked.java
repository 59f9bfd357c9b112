package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.or;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import java.util.function.Function;

/// A result, and the condition under which it is not to be had.
record Checked(Expr value, Expr fails) {
    static Checked safe(Expr value) {
        return new Checked(value, Exprs.FALSE);
    }

    Checked orFailing(Expr also) {
        return new Checked(value, or(Site.decided(also), Site.decided(fails)));
    }

    Checked then(Function<Expr, Checked> next) {
        return next.apply(value).orFailing(fails);
    }
}
