// Times TPC-H's Q6 and Q1 on made-up rows, which a cache keeps on the GPU. The jobs say nothing about a GPU.
//
//     ./colonnade run examples/GpuTimings.java                  1,000,000 rows, wherever they run fastest
//     ./colonnade run examples/GpuTimings.java 600000000 CUDA   23 GB, on the GPU

import dev.colonnade.Backend;
import dev.colonnade.Colonnade;
import dev.colonnade.Pair;
import dev.colonnade.Rdd;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

public class GpuTimings {
    static final int WARM_UP_MILLIS = 2000;
    static final int MOST_WARM_UP_RUNS = 200;
    static final int TIMED_RUNS = 21;

    record Item(double quantity, double price, double discount, double tax, int day, String flag, String status) {}

    record Kind(String flag, String status) {}

    record Sums(double quantity, double price, double discounted, double charged, double discount, long count) {
        static Sums of(Item item) {
            double discounted = item.price * (1 - item.discount);
            return new Sums(item.quantity, item.price, discounted, discounted * (1 + item.tax), item.discount, 1);
        }

        Sums plus(Sums other) {
            return new Sums(
                    quantity + other.quantity,
                    price + other.price,
                    discounted + other.discounted,
                    charged + other.charged,
                    discount + other.discount,
                    count + other.count);
        }
    }

    interface Job extends Function<Rdd<Item>, List<Double>> {}

    public static void main(String[] args) {
        long rows = args.length > 0 ? Long.parseLong(args[0]) : 1_000_000;
        Backend backend = args.length > 1 ? Backend.valueOf(args[1]) : Backend.AUTO;
        try (var ctx =
                Colonnade.builder().backend(backend).requireCompiled(true).build()) {
            Rdd<Item> items = ctx.range(0, rows).map(GpuTimings::makeUp);
            IO.println("job\tfirst ms\tnew data ms\twarm ms\tanswer");
            time("Q6", GpuTimings::q6, items);
            time("Q1", GpuTimings::q1, items);
        }
    }

    static List<Double> q6(Rdd<Item> items) {
        return List.of(items.filter(item -> item.day >= 730 && item.day < 1095)
                .filter(item -> item.discount >= 0.05 && item.discount <= 0.07 && item.quantity < 24)
                .mapToDouble(item -> item.price * item.discount)
                .sum());
    }

    static List<Double> q1(Rdd<Item> items) {
        return items
                .filter(item -> item.day <= 2436)
                .mapToPair(item -> Pair.of(new Kind(item.flag, item.status), Sums.of(item)))
                .reduceByKey(Sums::plus, 1)
                .collect()
                .stream()
                .sorted(Comparator.comparing(group -> group.key().flag + group.key().status))
                .map(Pair::value)
                .flatMap(s -> Stream.of(s.quantity, s.price, s.discounted, s.charged, s.discount, (double) s.count))
                .toList();
    }

    /// The first run compiles and uploads, a run on newly cached data only uploads, and a warm run does neither.
    static void time(String name, Job job, Rdd<Item> items) {
        items.unpersist().cache().count();
        double first = millis(job, items);
        double spent = 0;
        for (int run = 0; run < MOST_WARM_UP_RUNS && spent < WARM_UP_MILLIS; run++) {
            spent += millis(job, items);
        }
        double[] warm = DoubleStream.generate(() -> millis(job, items))
                .limit(TIMED_RUNS)
                .sorted()
                .toArray();
        items.unpersist().cache().count();
        double onNewData = millis(job, items);
        System.out.printf(
                Locale.ROOT,
                "%s\t%.1f\t%.1f\t%.2f\t%s%n",
                name,
                first,
                onNewData,
                warm[TIMED_RUNS / 2],
                job.apply(items));
    }

    static double millis(Job job, Rdd<Item> items) {
        long start = System.nanoTime();
        var _ = job.apply(items);
        return (System.nanoTime() - start) / 1e6;
    }

    /// As in TPC-H, rows that shipped lately are open and not returned, so there are four kinds.
    static Item makeUp(long row) {
        int day = draw(row, 5, 2526);
        String returned = draw(row, 6, 2) == 0 ? "A" : "R";
        return new Item(
                1 + draw(row, 1, 50),
                900 + draw(row, 2, 100_000),
                draw(row, 3, 11) / 100.0,
                draw(row, 4, 9) / 100.0,
                day,
                day > 1248 ? "N" : returned,
                day > 1263 ? "O" : "F");
    }

    /// A number below `bound` that looks random, and that any language can work out again.
    static int draw(long row, int column, int bound) {
        long mixed = (8 * row + column) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
        return (int) (((mixed >>> 32) * bound) >>> 32);
    }
}
