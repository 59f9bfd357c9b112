package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.ml.feature.Doubles;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.RowContext;

/// The transform of Yeo and Johnson, or of Box and Cox, and then `(y - center) / scale`.
///
/// @param origin the [Method#log] that goes to 0. The textbook's is 0. Any other changes the result only by a shift
///     and a factor, but one amid the data keeps a large `lambda` from rounding all of it to the same number.
public record PowerTransform(Method method, double lambda, double origin, double center, double scale)
        implements ColumnTransform {
    private static final HeapFunction OF_NUMBER = HeapFunction.of(PowerTransform.class, "ofNumber");

    public enum Method {
        YEO_JOHNSON,
        BOX_COX;

        /// The logarithm that the transform is an exponential of.
        double log(double x) {
            return this == BOX_COX ? Math.log(x) : Math.copySign(Math.log1p(Math.abs(x)), x);
        }
    }

    static ColumnEstimator of(Options options) {
        Method method = options.choice("method", Method.YEO_JOHNSON);
        boolean standardize = options.flag("standardize", true);
        return column -> column.from(new PowerFit(column.index(), method, standardize), found -> {
            column.requireValues(!found.isEmpty());
            PowerTransform fitted = found.getFirst();
            column.requireFinite(fitted.lambda, fitted.center, fitted.scale);
            return fitted;
        });
    }

    /// Refuses the rows that the method is not defined for.
    static void requireDomain(Method method, Feature.Dense input, RowContext row) {
        Expr x = input.number();
        if (method == Method.BOX_COX) {
            row.refuse(
                    Exprs.apply(Op.LESS_OR_EQUAL, x, Doubles.ZERO),
                    Value.of(x),
                    value -> "The column " + ColumnNames.quote(input.name()) + " has the value " + value
                            + ", but box_cox needs positive ones. Use yeo_johnson.");
        }
    }

    @Override
    public Feature apply(Feature.Dense input, RowContext row) {
        requireDomain(method, input, row);
        return input.with(new Scale(center, scale).apply(Doubles.call(OF_NUMBER, this, input.number())));
    }

    /// Generated code calls it.
    public double ofNumber(double x) {
        return ofLog(method.log(x));
    }

    double ofLog(double log) {
        if (method == Method.BOX_COX) {
            return grown(lambda, log - origin);
        }
        // The negative side mirrors the positive one, with 2 - lambda.
        double sign = origin < 0 ? -1 : 1;
        double power = origin < 0 ? 2 - lambda : lambda;
        if (sign * log >= 0) {
            return sign * grown(power, sign * (log - origin));
        }
        return sign * (grown(power, -sign * origin) - grown(2 - power, -sign * log) * Math.exp(-power * sign * origin));
    }

    private static double grown(double power, double log) {
        return power == 0 ? log : Math.expm1(power * log) / power;
    }
}
