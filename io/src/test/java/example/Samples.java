package example;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/// A user's elements, in a package that is not the engine's. A checked-in file names these classes, so they stay as
/// they are.
public final class Samples {
    private Samples() {}

    public enum Borough {
        BRONX,
        QUEENS {}
    }

    public record Numbers(boolean z, byte b, short s, char c, int i, long l, float f, double d) {}

    public record Trip(Borough borough, String note, Double tip, Numbers numbers) {}

    public record Times(LocalDate date, Instant instant, LocalDateTime local) {}

    public record Box(Object content) {}

    public record Ticket(int seat) implements Serializable {}

    public record Unit() {}

    public record Positive(int value) {
        public Positive {
            if (value <= 0) {
                throw new IllegalArgumentException("not positive");
            }
        }
    }

    private static Times times(long epochDay, int nanos) {
        LocalDateTime local = LocalDate.ofEpochDay(epochDay).atStartOfDay().withNano(nanos);
        return new Times(local.toLocalDate(), local.toInstant(ZoneOffset.UTC), local);
    }

    /// Between them, these have every kind of shape.
    public static List<List<?>> frames() {
        var numbers = new Numbers(true, (byte) -1, (short) -2, '\uFFFE', -3, Long.MIN_VALUE, -0f, Double.NaN);
        return List.of(
                Arrays.asList(
                        new Trip(Borough.QUEENS, "Zürich \uD800", null, numbers),
                        null,
                        new Trip(null, null, 2.5, null),
                        new Trip(Borough.BRONX, "", 0.0, numbers)),
                List.of(times(20_000, 1_000)),
                List.of(times(-20_000, 1)),
                Arrays.asList(times(300_000_000_000L, 1), new Times(null, null, null)),
                Arrays.asList(Optional.of(1), Optional.empty(), null),
                Arrays.asList(null, null),
                List.of(new Box(null), new Box(null)),
                List.of(new Box("a"), new Box("b"), new Box("a"), new Box(null)),
                List.of(new Unit(), new Unit(), new Unit()),
                List.of(new Box(List.of(new Positive(1), new Ticket(2), Optional.of(Borough.QUEENS)))),
                List.of(
                        1,
                        "two",
                        new BigDecimal("3.0"),
                        new UUID(4, 4),
                        DayOfWeek.FRIDAY,
                        ZonedDateTime.parse("2024-01-31T18:30+01:00[Europe/Zurich]"),
                        new HashMap<>(Map.of("k", Set.of(5L)))));
    }
}
