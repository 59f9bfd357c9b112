package dev.colonnade;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Keys that take long to compute from one column are looked up, while that has fewer values than rows.
final class CalendarKeysTest {
    private static final int ROWS = 40_000;

    @RegisterExtension
    final Contexts contexts = new Contexts();

    private record Sale(String shop, @Nullable LocalDate day) {
        Key key() {
            return day == null ? new Key(shop, 0, 0) : new Key(shop, day.getYear(), day.getMonthValue());
        }
    }

    private record Key(String shop, int year, int month) {}

    /// @param drift the days that pass in a hundred rows
    @ParameterizedTest
    @CsvSource({"900, 0, true", "900, 10, true", "100000, 0, false"})
    void monthsAreCountedWhateverTheDays(int spread, int drift, boolean isLookedUp) {
        var random = new Random(spread);
        List<Sale> sales = IntStream.range(0, ROWS)
                .mapToObj(row -> new Sale(
                        "shop " + random.nextInt(3),
                        row % 50 == 0 ? null : LocalDate.ofEpochDay(row * drift / 100 + random.nextInt(spread) - 500)))
                .toList();
        Colonnade ctx = contexts.open(Backend.SCALAR);
        assertThat(ctx.parallelize(sales, 1)
                        .mapToPair(sale -> Pair.of(sale.key(), 1L))
                        .reduceByKey(Long::sum)
                        .collectAsMap())
                .isEqualTo(sales.stream().collect(groupingBy(Sale::key, counting())));
        assertThat(ctx.lastJob().fallbacks()).isEmpty();
        // Computing the year and the month for each row takes a loop each.
        assertThat(ctx.lastJob().scalarRows() < 2 * ROWS).isEqualTo(isLookedUp);
    }
}
