package dev.colonnade.bench.data;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// A line of a text file.
public record Line(String text) {
    /// About 100 MB for each unit of scale, of words whose frequencies follow Zipf's law.
    public static final Dataset<Line> PROSE = new Dataset<>("prose", 1, Line.class, Line::prose);
    /// 2.5 million lines for each unit of scale, such as `GET /item/417 5120`. One in a thousand has `-` for a size.
    public static final Dataset<Line> REQUESTS = new Dataset<>("requests", 1, Line.class, Line::requests);

    private static final int PROSE_LINES_PER_SCALE = 1_200_000;
    private static final int WORDS_PER_LINE = 12;
    private static final int VOCABULARY = 100_000;
    private static final int REQUESTS_PER_SCALE = 2_500_000;
    private static final int PATHS = 10_000;

    private static Stream<Line> prose(double scale) {
        var random = new SplittableRandom(4);
        String[] words = IntStream.range(0, VOCABULARY)
                .mapToObj(rank -> word(rank, random))
                .toArray(String[]::new);
        double[] cumulative = IntStream.rangeClosed(1, VOCABULARY)
                .mapToDouble(rank -> 1.0 / rank)
                .toArray();
        for (int rank = 1; rank < VOCABULARY; rank++) {
            cumulative[rank] += cumulative[rank - 1];
        }
        Supplier<String> nextWord = () -> {
            int found = Arrays.binarySearch(cumulative, random.nextDouble(cumulative[VOCABULARY - 1]));
            return words[found < 0 ? -found - 1 : found];
        };
        return lines(
                PROSE_LINES_PER_SCALE * scale,
                () -> Stream.generate(nextWord).limit(WORDS_PER_LINE).collect(joining(" ")));
    }

    /// As in a language, the common words are the short ones.
    private static String word(int rank, SplittableRandom random) {
        int length = 2 + (int) Math.log10(rank + 1) + random.nextInt(5);
        return random.ints(length, 'a', 'z' + 1).mapToObj(Character::toString).collect(joining());
    }

    private static Stream<Line> requests(double scale) {
        var random = new SplittableRandom(5);
        return lines(REQUESTS_PER_SCALE * scale, () -> {
            String size = random.nextInt(1000) == 0 ? "-" : Integer.toString(random.nextInt(100_000));
            return "GET /item/" + random.nextInt(PATHS) + " " + size;
        });
    }

    private static Stream<Line> lines(double count, Supplier<String> next) {
        return LongStream.range(0, Math.round(count)).mapToObj(_ -> new Line(next.get()));
    }
}
