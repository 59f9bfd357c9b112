package dev.colonnade.internal.ml.step;

/// The standard normal distribution's quantiles, by the rational functions of Wichura's algorithm AS 241 (Applied
/// Statistics 37, 1988).
@SuppressWarnings("FloatingPointLiteralPrecision") // The coefficients are as published.
final class Normal {
    /// The coefficients of a numerator and a denominator, from the highest power.
    private static final double[][] MIDDLE = {
        {
            2.5090809287301226727e+3,
            3.3430575583588128105e+4,
            6.7265770927008700853e+4,
            4.5921953931549871457e+4,
            1.3731693765509461125e+4,
            1.9715909503065514427e+3,
            1.3314166789178437745e+2,
            3.3871328727963666080
        },
        {
            5.2264952788528545610e+3,
            2.8729085735721942674e+4,
            3.9307895800092710610e+4,
            2.1213794301586595867e+4,
            5.3941960214247511077e+3,
            6.8718700749205790830e+2,
            4.2313330701600911252e+1,
            1
        }
    };

    private static final double[][] TAILS = {
        {
            7.74545014278341407640e-4,
            2.27238449892691845833e-2,
            2.41780725177450611770e-1,
            1.27045825245236838258,
            3.64784832476320460504,
            5.76949722146069140550,
            4.63033784615654529590,
            1.42343711074968357734
        },
        {
            1.05075007164441684324e-9,
            5.47593808499534494600e-4,
            1.51986665636164571966e-2,
            1.48103976427480074590e-1,
            6.89767334985100004550e-1,
            1.67638483018380384940,
            2.05319162663775882187,
            1
        }
    };

    private Normal() {}

    /// @param share at least 1e-10 away from 0 and from 1
    static double quantile(double share) {
        double distance = share - 0.5;
        if (Math.abs(distance) <= 0.425) {
            return distance * ratio(MIDDLE, 0.180625 - distance * distance);
        }
        return Math.copySign(ratio(TAILS, Math.sqrt(-Math.log(Math.min(share, 1 - share))) - 1.6), distance);
    }

    private static double ratio(double[][] coefficients, double x) {
        return polynomial(coefficients[0], x) / polynomial(coefficients[1], x);
    }

    private static double polynomial(double[] coefficients, double x) {
        double sum = 0;
        for (double coefficient : coefficients) {
            sum = sum * x + coefficient;
        }
        return sum;
    }
}
