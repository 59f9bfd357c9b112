package dev.colonnade.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.Colonnade;
import dev.colonnade.Pair;
import dev.colonnade.PairRdd;
import dev.colonnade.Rdd;
import java.util.List;
import org.junit.jupiter.api.Test;

/// Jobs on two executors give what they give in one JVM.
@OnTwoExecutors
class ClusterTest {
    record Sale(String shop, long item, double price) {}

    private static List<Object> jobs(Colonnade ctx) {
        Rdd<Sale> sales = ctx.range(0, 100_000, 4)
                .map(n -> new Sale("shop" + n % 7, n % 1_000, n * 0.25))
                .cache();
        PairRdd<Long, Double> totals =
                sales.mapToPair(sale -> Pair.of(sale.item(), sale.price())).reduceByKey(Double::sum, 3);
        return List.of(
                sales.filter(sale -> sale.price() > 10).count(),
                totals.collect(),
                totals.join(sales.mapToPair(sale -> Pair.of(sale.item(), sale.shop())), 5)
                        .values()
                        .take(50),
                sales.sortBy(Sale::price, false, 3).take(5));
    }

    @Test
    void jobsGiveTheLocalResults() {
        try (var local = Colonnade.local();
                var ctx = SparkColonnade.on(Sparks.twoExecutors())) {
            assertThat(jobs(ctx)).isEqualTo(jobs(local));
        }
    }
}
