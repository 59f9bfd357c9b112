package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.ml.feature.Doubles;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.Kind;
import dev.colonnade.internal.ml.feature.RowContext;
import java.util.List;

/// What becomes of a category that the training data did not have.
enum Unknown {
    /// It is none of the known ones.
    IGNORE,
    ERROR,
    /// It is one of the infrequent ones, if there are any.
    INFREQUENT;

    /// The choice of a step that has no infrequent categories.
    static Unknown of(Options options) {
        return options.choice("handle_unknown", List.of(IGNORE, ERROR)).orElse(IGNORE);
    }

    /// Counts or refuses the unseen values, and gives `otherwise` for them.
    ///
    /// @param found what a [Lookup] gave
    Expr handle(Feature.Dense input, Expr found, double otherwise, RowContext row) {
        Expr isUnseen = Doubles.isNan(found);
        row.note(RowContext.Event.UNSEEN, input.name(), isUnseen);
        if (this == ERROR) {
            Value.Scalar value = Value.of(input.value());
            Expr present = input.kind() == Kind.NUMBER ? Exprs.not(input.isMissing()) : input.present();
            row.refuse(
                    isUnseen,
                    new Value.Scalar(value.type(), value.javaClass(), value.expr(), present),
                    unseen -> "The column " + ColumnNames.quote(input.name()) + " has "
                            + (unseen == null ? "a missing value" : "the category " + RowContext.show(unseen))
                            + ", which the training data did not have. To allow that, fit with handle_unknown set to ignore.");
        }
        return Exprs.select(isUnseen, Doubles.of(otherwise), found);
    }
}
