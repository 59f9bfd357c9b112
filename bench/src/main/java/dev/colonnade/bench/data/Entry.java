package dev.colonnade.bench.data;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// A row of the two narrow tables, which join on ids from the whole range of a long.
public record Entry(long id, double amount) {
    /// Half a million rows for each unit of scale, each with an id of its own.
    public static final Dataset<Entry> ACCOUNTS = new Dataset<>("accounts", 1, Entry.class, Entry::accounts);
    /// Ten times as many rows, each with the id of a random account.
    public static final Dataset<Entry> PAYMENTS = new Dataset<>("payments", 1, Entry.class, Entry::payments);

    private static final int ACCOUNTS_PER_SCALE = 500_000;
    private static final int PAYMENTS_PER_ACCOUNT = 10;

    private static Stream<Entry> accounts(double scale) {
        var random = new SplittableRandom(2);
        return Arrays.stream(ids(scale)).mapToObj(id -> new Entry(id, random.nextDouble(100)));
    }

    private static Stream<Entry> payments(double scale) {
        var random = new SplittableRandom(3);
        long[] ids = ids(scale);
        return LongStream.range(0, (long) ids.length * PAYMENTS_PER_ACCOUNT)
                .mapToObj(_ -> new Entry(ids[random.nextInt(ids.length)], random.nextDouble(100)));
    }

    /// This generator gives every long once before it repeats any.
    private static long[] ids(double scale) {
        return new SplittableRandom(1)
                .longs(Math.round(ACCOUNTS_PER_SCALE * scale))
                .toArray();
    }
}
