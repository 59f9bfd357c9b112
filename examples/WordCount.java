// Prints the ten commonest words of a text.
//
//     ./colonnade run examples/WordCount.java            counts a tongue twister
//     ./colonnade run examples/WordCount.java book.txt   counts your file, folder or glob

import dev.colonnade.Colonnade;
import dev.colonnade.Pair;
import dev.colonnade.PairRdd;
import dev.colonnade.Rdd;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

public class WordCount {
    static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}']+");

    static final Comparator<Pair<String, Long>> BY_COUNT = Comparator.comparing(Pair::value);

    static final List<String> TONGUE_TWISTER = List.of(
            "How much wood would a woodchuck chuck, if a woodchuck could chuck wood?",
            "As much wood as a woodchuck would, if a woodchuck could chuck wood.");

    public static void main(String[] args) {
        try (var ctx = Colonnade.local()) {
            Rdd<String> lines = args.length > 0 ? ctx.textFile(args[0]) : ctx.parallelize(TONGUE_TWISTER);

            // Any Java may go in a lambda. The one with the regular expression is simply called, and the rest compile.
            PairRdd<String, Long> counts = lines.flatMap(line -> BETWEEN_WORDS
                            .splitAsStream(line.toLowerCase(Locale.ROOT))
                            .iterator())
                    .filter(word -> !word.isEmpty())
                    .mapToPair(word -> Pair.of(word, 1L))
                    .reduceByKey(Long::sum);

            // Each task keeps only its ten best, so the whole vocabulary never comes to this thread.
            counts.top(10, BY_COUNT.thenComparing(Pair::key, Comparator.reverseOrder()))
                    .forEach(count -> IO.println(count.key() + " " + count.value()));
        }
    }
}
