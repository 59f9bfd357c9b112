// A dataset of your own that wraps another: it masks words, and adds an action that counts them.
//
//     ./colonnade run examples/MaskWords.java                       masks a spy's note
//     ./colonnade run examples/MaskWords.java book.txt whale ship   masks your words in your file

import dev.colonnade.Colonnade;
import dev.colonnade.CustomRdd;
import dev.colonnade.Rdd;
import dev.colonnade.Split;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

public class MaskWords {
    static final List<String> NOTE = List.of(
            "Meet Alice at the harbour at midnight.",
            "Come alone, and bear no malice.",
            "If the harbour is watched, Alice will wait at the station.");

    static final class MaskedLines extends CustomRdd<String> {
        private final Rdd<String> lines;
        private final Pattern secret;

        MaskedLines(Rdd<String> lines, List<String> words) {
            super(lines.context(), lines);
            this.lines = lines;
            String anyWord = words.stream().map(Pattern::quote).collect(Collectors.joining("|"));
            this.secret = Pattern.compile("(?iU)\\b(?:" + anyWord + ")\\b");
        }

        @Override
        protected int partitions() {
            return lines.getNumPartitions();
        }

        @Override
        protected Iterator<String> compute(Split split) {
            Iterator<String> plain = split.read(lines);
            return new Iterator<>() {
                @Override
                public boolean hasNext() {
                    return plain.hasNext();
                }

                @Override
                public String next() {
                    return secret.matcher(plain.next())
                            .replaceAll(word -> "*".repeat(word.group().length()));
                }
            };
        }

        /// An action: each task counts in its own partition, and the caller adds up.
        long countMasked() {
            return lines.runJob(this::countIn).stream()
                    .mapToLong(Long::longValue)
                    .sum();
        }

        private long countIn(Iterator<String> partition) {
            long count = 0;
            while (partition.hasNext()) {
                count += secret.matcher(partition.next()).results().count();
            }
            return count;
        }
    }

    public static void main(String[] args) {
        try (var ctx = Colonnade.local()) {
            Rdd<String> lines = args.length > 0 ? ctx.textFile(args[0]) : ctx.parallelize(NOTE);
            List<String> words =
                    args.length > 1 ? List.of(args).subList(1, args.length) : List.of("alice", "harbour", "midnight");
            var masked = new MaskedLines(lines, words);

            // It is an Rdd like any other, with one more method.
            masked.filter(line -> !line.isBlank()).take(10).forEach(IO::println);
            IO.println("Words masked: " + masked.countMasked());
        }
    }
}
