package dev.colonnade.internal.lift;

import static dev.colonnade.internal.lift.Samples.INTS;
import static dev.colonnade.internal.lift.Twins.agree;
import static dev.colonnade.internal.lift.Twins.lift;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.expr.Graphs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The lambdas of iterative jobs, which read a model that changes between rounds.
class ModelsTest {
    record Point(double x, double y, double z) {
        double distance(Point other) {
            return Math.pow(x - other.x, 2) + Math.pow(y - other.y, 2) + Math.pow(z - other.z, 2);
        }

        double distance(double[] other) {
            double[] own = {x, y, z};
            double sum = 0;
            for (int axis = 0; axis < other.length; axis++) {
                sum += (own[axis] - other[axis]) * (own[axis] - other[axis]);
            }
            return sum;
        }
    }

    private final Random random = new Random(4);
    private final List<Point> points = Stream.concat(Stream.of(new Point(Double.NaN, 0, 0)), draw(60).stream())
            .toList();

    private List<Point> draw(int count) {
        return new ArrayList<>(
                Stream.generate(() -> new Point(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()))
                        .limit(count)
                        .toList());
    }

    private static double[][] arrays(List<Point> centres) {
        return centres.stream().map(c -> new double[] {c.x(), c.y(), c.z()}).toArray(double[][]::new);
    }

    private static int nearest(Point point, double[][] centres) {
        int best = -1;
        double least = Double.POSITIVE_INFINITY;
        for (int index = 0; index < centres.length; index++) {
            double distance = point.distance(centres[index]);
            if (distance < least) {
                least = distance;
                best = index;
            }
        }
        return best;
    }

    private static int nearest(Point point, List<Point> centres) {
        int best = 0;
        double least = Double.MAX_VALUE;
        for (int index = 0; index < centres.size(); index++) {
            double distance = point.distance(centres.get(index));
            if (distance < least) {
                least = distance;
                best = index;
            }
        }
        return best;
    }

    private static Point nearestOf(Point point, Iterable<Point> centres) {
        Point best = null;
        for (Point centre : centres) {
            if (best == null || point.distance(centre) < point.distance(best)) {
                best = centre;
            }
        }
        return best;
    }

    /// Checks two rounds, and that they come to the same graph but for its parameters.
    private void agreeInEveryRound(int k, Function<List<Point>, Fn<Point, ?>> round) {
        List<String> graphs = Stream.generate(() -> agree(points, round.apply(draw(k))))
                .limit(2)
                .map(lifted -> Graphs.describe(lifted.result().exprs()).replaceAll("PARAMETER .*", "?"))
                .toList();
        assertThat(graphs.getLast()).isEqualTo(graphs.getFirst());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 50})
    void findsTheNearestCentre(int k) {
        agreeInEveryRound(k, centres -> p -> Pair.of(nearest(p, centres), p));
        agreeInEveryRound(k, centres -> p -> nearestOf(p, centres));
        agreeInEveryRound(k, centres -> {
            double[][] arrays = arrays(centres);
            return p -> nearest(p, arrays);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 50})
    void readsTheCentreThatItFound(int k) {
        agreeInEveryRound(k, centres -> p -> p.distance(centres.get(nearest(p, centres))));
        agreeInEveryRound(k, centres -> {
            Point[] array = centres.toArray(Point[]::new);
            List<Point> view = Arrays.asList(array);
            return p -> p.distance(array[nearest(p, view)]);
        });
        agreeInEveryRound(k, centres -> {
            double[][] arrays = arrays(centres);
            return p -> p.distance(arrays[nearest(p, arrays)]);
        });
    }

    @Test
    void tooManyCentresAreCalled() {
        List<Point> centres = draw(1_000);
        assertThat(((Lifted.Fallback) lift(points.getFirst(), p -> nearest(p, centres))).reason())
                .startsWith("is too large");
    }

    @Test
    void takesALogisticGradient() {
        agreeInEveryRound(1, centres -> {
            double[] weights = arrays(centres)[0];
            return p -> {
                double[] features = {1, p.x(), p.y()};
                double margin = 0;
                for (int index = 0; index < weights.length; index++) {
                    margin += weights[index] * features[index];
                }
                double error = 1 / (1 + Math.exp(-margin)) - (p.z() > 0 ? 1 : 0);
                return new Point(error, error * p.x(), error * p.y());
            };
        });
    }

    @Test
    void readsOrdinaryCollections() {
        Map<Integer, String> names = new HashMap<>(Map.of(1, "one", 2, "two"));
        names.put(3, null);
        Set<Integer> odd = new HashSet<>(Set.of(1, 3, 7));
        List<Integer> bounds = new ArrayList<>(Arrays.asList(0, 2, 31, null));

        agree(INTS, x -> names.get(x.a()) + names.getOrDefault(x.b(), "many") + odd.contains(x.a()));
        agree(INTS, x -> bounds.get(x.a()));

        agree(INTS, x -> {
            for (int bound : bounds) {
                if (x.a() < bound) {
                    return bound;
                }
            }
            return -1;
        });
    }

    @Test
    void anIteratorThatSomeRowsHaveAdvancedIsNotShared() {
        List<Integer> numbers = List.of(1, 2);
        Lifted lifted = lift(0, n -> {
            Iterator<Integer> iterator = numbers.iterator();
            return (n > 0 ? iterator.next() : 0) + iterator.next();
        });
        assertThat(((Lifted.Fallback) lifted).reason())
                .isEqualTo("uses an iterator whose position depends on the data");
    }

    @Test
    void arraysOfDifferentLengthsAreNotChosenAmong() {
        int[][] ragged = {{1}, {2, 3}};
        assertThat(((Lifted.Fallback) lift(0, n -> ragged[n][0])).reason())
                .isEqualTo("reads an array that differs from row to row");
    }
}
