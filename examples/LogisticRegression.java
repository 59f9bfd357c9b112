// Learns to tell two classes apart by gradient descent. Every round runs the code that the first one compiled.
//
//     ./colonnade run examples/LogisticRegression.java            makes up 100,000 cases
//     ./colonnade run examples/LogisticRegression.java data.csv   reads yours: x and y, scaled to about 1, and a
//                                                                 label of 0 or 1

import dev.colonnade.Colonnade;
import dev.colonnade.Rdd;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

public class LogisticRegression {
    static final int ROUNDS = 100;
    static final double STEP = 3;

    record Case(double x, double y, int label) {}

    record Gradient(double bias, double x, double y) {
        Gradient plus(Gradient other) {
            return new Gradient(bias + other.bias, x + other.x, y + other.y);
        }
    }

    /// The chance that the label is 1.
    static double predict(double[] weights, double x, double y) {
        return 1 / (1 + Math.exp(-(weights[0] + weights[1] * x + weights[2] * y)));
    }

    public static void main(String[] args) {
        // With requireCompiled, a lambda that would have to be called row by row is an error.
        try (var ctx = Colonnade.builder().requireCompiled(true).build()) {
            Rdd<Case> cases = args.length > 0 ? ctx.readCsv(args[0]).as(Case.class) : ctx.parallelize(makeUpCases());
            long count = cases.cache().count();

            double[] weights = new double[3];
            for (int round = 0; round < ROUNDS; round++) {
                descend(cases, weights, STEP / count);
            }

            long right = cases.filter(c -> Math.round(predict(weights, c.x(), c.y())) == c.label())
                    .count();
            System.out.printf("The log of the odds is %.1f %+.1f x %+.1f y%n", weights[0], weights[1], weights[2]);
            System.out.printf("That gets %.0f%% of the cases right%n", 100.0 * right / count);
        }
    }

    /// Moves the weights a step towards a better fit.
    static void descend(Rdd<Case> cases, double[] weights, double step) {
        // The array is read when the job starts, and its values are arguments of the compiled loop.
        Gradient gradient = cases.map(c -> {
                    double error = predict(weights, c.x(), c.y()) - c.label();
                    return new Gradient(error, error * c.x(), error * c.y());
                })
                .reduce(Gradient::plus);

        weights[0] -= step * gradient.bias();
        weights[1] -= step * gradient.x();
        weights[2] -= step * gradient.y();
    }

    static List<Case> makeUpCases() {
        double[] truth = {0.5, 2, -1};
        var random = new Random(1);
        return IntStream.range(0, 100_000)
                .mapToObj(_ -> {
                    double x = random.nextGaussian();
                    double y = random.nextGaussian();
                    return new Case(x, y, random.nextDouble() < predict(truth, x, y) ? 1 : 0);
                })
                .toList();
    }
}
