// Finds three clusters of points. Every round runs the code that the first one compiled.
//
//     ./colonnade run examples/KMeans.java              makes up 300,000 points around three towns
//     ./colonnade run examples/KMeans.java points.csv   reads yours: the columns x and y

import dev.colonnade.Colonnade;
import dev.colonnade.Pair;
import dev.colonnade.Rdd;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

public class KMeans {
    static final int CLUSTERS = 3;
    static final int MOST_ROUNDS = 50;

    record Point(double x, double y) {
        double squaredDistance(Point other) {
            return (x - other.x) * (x - other.x) + (y - other.y) * (y - other.y);
        }
    }

    record Sum(double x, double y, long points) {
        Sum plus(Sum other) {
            return new Sum(x + other.x, y + other.y, points + other.points);
        }

        Point mean() {
            return new Point(x / points, y / points);
        }
    }

    public static void main(String[] args) {
        // With requireCompiled, a lambda that would have to be called row by row is an error.
        try (var ctx = Colonnade.builder().requireCompiled(true).build()) {
            Rdd<Point> points =
                    args.length > 0 ? ctx.readCsv(args[0]).as(Point.class) : ctx.parallelize(makeUpPoints());
            points.cache();

            Point[] centres = points.take(CLUSTERS).toArray(Point[]::new);
            int rounds = 0;
            double moved;
            do {
                moved = moveCentres(points, centres);
            } while (++rounds < MOST_ROUNDS && moved > 1e-6);

            Arrays.sort(centres, Comparator.comparingDouble(Point::x));
            IO.println("After " + rounds + " rounds, the centres are");
            for (Point centre : centres) {
                System.out.printf("  %.1f, %.1f%n", centre.x(), centre.y());
            }
        }
    }

    /// Moves each centre to the mean of the points that are nearest to it, and returns how far they went.
    static double moveCentres(Rdd<Point> points, Point[] centres) {
        // The array is read when the job starts, and its values are arguments of the compiled loop.
        Map<Integer, Sum> clusters = points.mapToPair(p -> Pair.of(nearest(centres, p), new Sum(p.x(), p.y(), 1)))
                .reduceByKey(Sum::plus)
                .collectAsMap();

        double moved = 0;
        for (int cluster : clusters.keySet()) {
            Point mean = clusters.get(cluster).mean();
            moved += Math.sqrt(mean.squaredDistance(centres[cluster]));
            centres[cluster] = mean;
        }
        return moved;
    }

    static int nearest(Point[] centres, Point point) {
        int nearest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int centre = 0; centre < centres.length; centre++) {
            double distance = point.squaredDistance(centres[centre]);
            if (distance < least) {
                least = distance;
                nearest = centre;
            }
        }
        return nearest;
    }

    static List<Point> makeUpPoints() {
        List<Point> towns = List.of(new Point(1, 2), new Point(4, 8), new Point(9, 3));
        var random = new Random(1);
        return IntStream.range(0, 300_000)
                .mapToObj(_ -> towns.get(random.nextInt(towns.size())))
                .map(town -> new Point(town.x() + random.nextGaussian(), town.y() + random.nextGaussian()))
                .toList();
    }
}
