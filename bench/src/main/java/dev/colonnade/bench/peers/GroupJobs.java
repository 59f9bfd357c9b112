package dev.colonnade.bench.peers;

import dev.colonnade.Pair;
import dev.colonnade.Triple;
import dev.colonnade.bench.data.GroupRow;
import java.util.Iterator;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.descriptive.moment.StandardDeviation;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.jspecify.annotations.Nullable;

/// The lambdas of each [GroupQuestion], for rows without nulls. Sums of ints are longs, since SQL widens them too.
final class GroupJobs {
    record Names(@Nullable String id1, @Nullable String id2) {}

    record Numbers(int id4, int id5) {}

    record NameAndNumber(String id2, int id4) {}

    record AllKeys(String id1, String id2, String id3, int id4, int id5, int id6) {}

    record Sums(long v1, long v2, double v3) {
        Sums plus(Sums other) {
            return new Sums(v1 + other.v1, v2 + other.v2, v3 + other.v3);
        }
    }

    record TwoSums(long v1, double v3, long count) {
        TwoSums plus(TwoSums other) {
            return new TwoSums(v1 + other.v1, v3 + other.v3, count + other.count);
        }
    }

    record Counted(Sums sums, long count) {
        Counted plus(Counted other) {
            return new Counted(sums.plus(other.sums), count + other.count);
        }

        Triple<Double, Double, Double> means() {
            return new Triple<>((double) sums.v1 / count, (double) sums.v2 / count, sums.v3 / count);
        }
    }

    record Total(double sum, long count) {
        Total plus(Total other) {
            return new Total(sum + other.sum, count + other.count);
        }
    }

    record Extremes(int greatest, int least) {
        Extremes plus(Extremes other) {
            return new Extremes(Math.max(greatest, other.greatest), Math.min(least, other.least));
        }
    }

    record LargestTwo(double first, double second) {
        static LargestTwo of(double value) {
            return new LargestTwo(value, Double.NEGATIVE_INFINITY);
        }

        LargestTwo plus(LargestTwo other) {
            return new LargestTwo(
                    Math.max(first, other.first),
                    Math.max(Math.min(first, other.first), Math.max(second, other.second)));
        }

        Iterator<Double> values() {
            return (second == Double.NEGATIVE_INFINITY ? List.of(first) : List.of(first, second)).iterator();
        }
    }

    /// Small integers have exact sums, so the textbook formula is safe.
    record Moments(long count, long x, long y, long xx, long yy, long xy) {
        static final Moments NONE = new Moments(0, 0, 0, 0, 0, 0);

        static Moments of(long x, long y) {
            return new Moments(1, x, y, x * x, y * y, x * y);
        }

        Moments plus(Moments other) {
            return new Moments(
                    count + other.count, x + other.x, y + other.y, xx + other.xx, yy + other.yy, xy + other.xy);
        }

        double squaredCorrelation() {
            double together = (double) (count * xy - x * y);
            return together * together / (double) (count * xx - x * x) / (double) (count * yy - y * y);
        }
    }

    record Spread(double median, double deviation) {
        /// Skips nulls.
        static Spread of(Iterable<? extends @Nullable Double> group) {
            DoubleStream.Builder values = DoubleStream.builder();
            for (Double value : group) {
                if (value != null) {
                    values.add(value);
                }
            }
            return of(values.build().toArray());
        }

        /// Selects the median without sorting, as DuckDB does.
        private static Spread of(double[] values) {
            return new Spread(
                    new Median().evaluate(values),
                    values.length < 2 ? Double.NaN : new StandardDeviation().evaluate(values));
        }
    }

    private GroupJobs() {}

    static Flow.Keyed<?, ?> of(GroupQuestion question, Flow<GroupRow> rows) {
        return switch (question) {
            case G1 -> rows.toPairs(GroupRow::id1, row -> (long) row.v1()).reduceByKey(Long::sum);
            case G2 ->
                rows.toPairs(row -> new Names(row.id1(), row.id2()), row -> (long) row.v1())
                        .reduceByKey(Long::sum);
            case G3 ->
                rows.toPairs(GroupRow::id3, row -> new TwoSums(row.v1(), row.v3(), 1))
                        .reduceByKey(TwoSums::plus)
                        .mapValues(sums -> Pair.of(sums.v1(), sums.v3() / sums.count()));
            case G4 ->
                rows.toPairs(GroupRow::id4, row -> new Counted(new Sums(row.v1(), row.v2(), row.v3()), 1))
                        .reduceByKey(Counted::plus)
                        .mapValues(Counted::means);
            case G5 ->
                rows.toPairs(GroupRow::id6, row -> new Sums(row.v1(), row.v2(), row.v3()))
                        .reduceByKey(Sums::plus);
            case G6 ->
                rows.toPairs(row -> new Numbers(row.id4(), row.id5()), GroupRow::v3)
                        .groupByKey()
                        .mapValues(Spread::of);
            case G7 ->
                rows.toPairs(GroupRow::id3, row -> new Extremes(row.v1(), row.v2()))
                        .reduceByKey(Extremes::plus)
                        .mapValues(extremes -> extremes.greatest() - extremes.least());
            case G8 ->
                rows.toPairs(GroupRow::id6, row -> LargestTwo.of(row.v3()))
                        .reduceByKey(LargestTwo::plus)
                        .flatMapValues(LargestTwo::values);
            case G9 ->
                rows.toPairs(row -> new NameAndNumber(row.id2(), row.id4()), row -> Moments.of(row.v1(), row.v2()))
                        .reduceByKey(Moments::plus)
                        .mapValues(Moments::squaredCorrelation);
            case G10 ->
                rows.toPairs(
                                row -> new AllKeys(row.id1(), row.id2(), row.id3(), row.id4(), row.id5(), row.id6()),
                                row -> new Total(row.v3(), 1))
                        .reduceByKey(Total::plus);
        };
    }
}
