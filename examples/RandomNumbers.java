// A source of your own: random numbers, made in Arrow batches, and only in the columns that a job uses.
//
//     ./colonnade run examples/RandomNumbers.java      estimates pi from a million points
//     ./colonnade run examples/RandomNumbers.java 42   the same, with your seed

import dev.colonnade.Colonnade;
import dev.colonnade.CustomBatchRdd;
import dev.colonnade.Rdd;
import dev.colonnade.Split;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.VectorSchemaRoot;

public class RandomNumbers {
    /// A point in the unit cube.
    record Point(double x, double y, double z) {}

    static final class RandomPoints extends CustomBatchRdd<Point> {
        static final int BATCH_ROWS = 10_000;
        static final int BATCHES_PER_PARTITION = 25;

        private final int partitions;
        private final long seed;

        RandomPoints(Colonnade ctx, int partitions, long seed) {
            super(ctx, Point.class);
            this.partitions = partitions;
            this.seed = seed;
        }

        @Override
        protected int partitions() {
            return partitions;
        }

        @Override
        protected Iterator<VectorSchemaRoot> compute(Split split) {
            Set<String> needed = split.neededColumns(Point.class);
            int first = split.partition() * BATCHES_PER_PARTITION;
            return IntStream.range(first, first + BATCHES_PER_PARTITION)
                    .mapToObj(number -> batch(number, needed, split.allocator()))
                    .iterator();
        }

        /// The engine closes each batch that it is given.
        private VectorSchemaRoot batch(int number, Set<String> columns, BufferAllocator allocator) {
            List<FieldVector> vectors = new ArrayList<>();
            for (String column : columns) {
                SplittableRandom random = generator(number, column);
                var vector = new Float8Vector(column, allocator);
                vector.allocateNew(BATCH_ROWS);
                for (int row = 0; row < BATCH_ROWS; row++) {
                    vector.set(row, random.nextDouble());
                }
                vectors.add(vector);
            }
            var batch = new VectorSchemaRoot(vectors);
            batch.setRowCount(BATCH_ROWS);
            return batch;
        }

        /// One for each column of each batch. So a task that is tried again makes the same numbers, and so does a job
        /// that needs other columns.
        private SplittableRandom generator(int batch, String column) {
            long stream = ((long) column.hashCode() << 32) + batch;
            return new SplittableRandom(new SplittableRandom(seed).nextLong() + stream);
        }
    }

    public static void main(String[] args) {
        try (var ctx = Colonnade.local()) {
            Rdd<Point> points = new RandomPoints(ctx, 4, args.length > 0 ? Long.parseLong(args[0]) : 1);

            // A quarter of a circle covers pi/4 of the unit square. Nothing here needs z, so it is never made.
            Rdd<Double> inCircle =
                    points.map(p -> p.x() * p.x() + p.y() * p.y()).filter(distance -> distance < 1);
            IO.println("Pi is about " + 4.0 * inCircle.count() / points.count());

            IO.println("The first point is " + points.first());
            IO.println("Its y, made alone, is " + points.map(Point::y).first());
            IO.println("\n" + inCircle.explain());
        }
    }
}
