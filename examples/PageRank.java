// Ranks pages by the chance that someone who follows links at random is on them.
//
//     ./colonnade run examples/PageRank.java             makes up a web of 10,000 pages
//     ./colonnade run examples/PageRank.java links.csv   reads yours: the columns from and to, with page numbers

import dev.colonnade.Colonnade;
import dev.colonnade.HashPartitioner;
import dev.colonnade.Pair;
import dev.colonnade.PairRdd;
import dev.colonnade.Partitioner;
import dev.colonnade.Rdd;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

public class PageRank {
    static final int ROUNDS = 10;
    static final double DAMPING = 0.85;

    record Link(long from, long to) {}

    /// Where a link leads, and how much of its page's rank goes that way.
    record Share(long to, double fraction) {}

    public static void main(String[] args) {
        try (var ctx = Colonnade.local()) {
            Rdd<Link> web = args.length > 0 ? ctx.readCsv(args[0]).as(Link.class) : ctx.parallelize(makeUpLinks());
            Partitioner byPage = new HashPartitioner(ctx.defaultParallelism());

            // The links are placed by page and cached. Ranks are placed the same way, so no join shuffles anything.
            PairRdd<Long, Long> targets =
                    web.mapToPair(link -> Pair.of(link.from(), link.to())).partitionBy(byPage);
            PairRdd<Long, Share> links = targets.join(targets.mapValues(_ -> 1).reduceByKey(Integer::sum))
                    .mapValues(link -> new Share(link.key(), 1.0 / link.value()))
                    .cache();
            PairRdd<Long, Double> pages = web.mapToPair(link -> Pair.of(link.from(), 0.0))
                    .union(web.mapToPair(link -> Pair.of(link.to(), 0.0)))
                    .reduceByKey(byPage, Double::sum)
                    .cache();

            // Ranks start at 1. A page without links passes nothing on.
            PairRdd<Long, Double> ranks = pages.mapValues(_ -> 1.0);
            for (int round = 0; round < ROUNDS; round++) {
                ranks = links.join(ranks)
                        .values()
                        .mapToPair(link -> Pair.of(link.key().to(), link.key().fraction() * link.value()))
                        .union(pages) // Keeps those that no link leads to.
                        .reduceByKey(byPage, Double::sum)
                        .mapValues(received -> 1 - DAMPING + DAMPING * received);
            }

            ranks.top(5, Comparator.comparing(Pair::value))
                    .forEach(page -> System.out.printf("Page %d has rank %.4f%n", page.key(), page.value()));
        }
    }

    /// Ten links from each page, more of them to the pages with low numbers.
    static List<Link> makeUpLinks() {
        var random = new Random(1);
        return IntStream.range(0, 100_000)
                .mapToObj(link -> new Link(link / 10, (long) (10_000 * Math.pow(random.nextDouble(), 3))))
                .toList();
    }
}
