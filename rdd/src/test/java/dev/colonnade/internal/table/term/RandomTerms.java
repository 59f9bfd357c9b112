package dev.colonnade.internal.table.term;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Makes terms from templates such as `round N 1`: a function, and for each argument a kind of term or a literal.
record RandomTerms(Random random) {
    /// The kinds are Boolean, Integer, Number, String, Time, small Count and Unit.
    private static final Map<String, List<String>> LEAVES = Map.of(
            "B", split("bo"),
            "I", split("i1;i2;i4;i8;0;-1;3;1000"),
            "N", split("i1;i2;i4;i8;f;d;d;sm;m;m;n;w;2;-7;0.05;1.5"),
            "S", split("s;s;s;'a';'';'b';','"),
            "T", split("dt;ts;ts;tz"),
            "C", split("i1;0;1;2;-2"),
            "U", split("'year';'quarter';'month';'week';'day';'hour';'minute';'second'"));

    private static final Map<String, List<String>> TEMPLATES = Map.of(
            "B",
                    split(
                            "= N N;<> N N;< N N;<= N N;> N N;>= N N;= S S;< S S;<= T T;> dt '2020-02-29';< ns ts;< B B;and B B;"
                                    + "or B B;not B;is_null N;is_distinct_from N N;in N N N;in S 'a' NULL;like S S;like S 'a%';like S '%b';"
                                    + "like S '%_b%';ilike S '%A%';contains S S;starts_with S S;ends_with S S;isnan N;isfinite N;"
                                    + "regexp_matches S '^[[:alpha:]]+$';::BOOLEAN N;?::BOOLEAN S;= s 12;" + longIn("N")
                                    + ";" + longIn("s")),
            "I",
                    split(
                            "+ I I;- I I;* I I;// I I;% I I;negate I;abs I;sign N;round I -1;length S;strpos S S;year T;quarter T;"
                                    + "month T;day T;hour T;minute T;second T;dayofweek T;dayofyear T;week T;date_part U T;- dt dt;"
                                    + "date_diff U dt ts;date_diff U ts dt;::INTEGER N;?::TINYINT N;::BIGINT N;?::SMALLINT S;::INTEGER B"),
            "N",
                    split(
                            "+ N N;- N N;* N N;/ N N;// N N;% N N;negate N;abs N;round N;round N 1;round N -1;trunc N;floor N;"
                                    + "ceil N;sqrt N;coalesce N N;ifnull N N;nullif N N;greatest N N;least N N N;case B N N;case B N B N;"
                                    + "if B N N;epoch T;epoch ns;::DOUBLE N;::FLOAT N;::DECIMAL(9,1) N;?::DECIMAL(18,4) N;::DECIMAL(25,2) m;"
                                    + "?::DOUBLE S;?::DECIMAL(5,1) S"),
            "S",
                    split(
                            "lower S;upper S;trim S;ltrim S S;rtrim S;substring S C C;substr S C;left S C;right S C;concat S I S;"
                                    + "|| S S;replace S S S;split_part S S C;lpad S C S;rpad S C 'xy';reverse S;regexp_extract S '(a)(.)' 2;"
                                    + "regexp_replace S 'b*' '[\\0]' 'g';regexp_replace S '.' '';greatest S S;coalesce S S;case B S S;::VARCHAR m;"
                                    + "::VARCHAR d;::VARCHAR T;::VARCHAR ns;strftime ts '%a%b%-d|%j|%U|%W|%V|%w|%y|%I%p|%f|%c'"),
            "T",
                    split(
                            "+ dt i2;- dt C;date_trunc U T;date_add T C U;make_date i2 C i1;::DATE T;::DATE ns;::TIMESTAMP ns;"
                                    + "::TIMESTAMP T;?::DATE S;?::TIMESTAMP S;coalesce T T;strptime s '%Y-%m-%d'"));

    /// Libraries differ in the last bits of these, so nothing is built on them.
    private static final List<String> INEXACT =
            split("cbrt N;exp N;ln N;log N;log N N;log2 N;log10 N;pow N N;sin N;cos N;"
                    + "tan N;cot N;asin N;acos N;atan N;atan2 N N;tanh N;degrees N;radians N;pi");

    private static List<String> split(String list) {
        return List.of(list.split(";"));
    }

    private static String longIn(String value) {
        return IntStream.range(-5, 30)
                .mapToObj(n -> value.equals("s") ? "'" + n + "'" : "" + n)
                .collect(joining(" ", "in " + value + " ", ""));
    }

    static List<String> templates() {
        return Stream.concat(TEMPLATES.values().stream().flatMap(List::stream), INEXACT.stream())
                .sorted()
                .toList();
    }

    Term fill(String template, int depth) {
        List<String> words = List.of(template.split(" "));
        List<Term> arguments =
                words.stream().skip(1).map(word -> term(word, depth - 1)).toList();
        String head = words.getFirst();
        return head.contains("::")
                ? new Term.Cast(
                        arguments.getFirst(), Types.parse(head.substring(head.indexOf("::") + 2)), head.startsWith("?"))
                : new Term.Call(head.startsWith("is_") ? head.replace('_', ' ') : head, arguments);
    }

    private Term term(String word, int depth) {
        if (depth > 0 && TEMPLATES.containsKey(word) && random.nextBoolean()) {
            return fill(any(TEMPLATES.get(word)), depth);
        }
        return leaf(LEAVES.containsKey(word) ? any(LEAVES.get(word)) : word);
    }

    private static Term leaf(String word) {
        if (word.startsWith("'")) {
            return new Term.Literal(word.substring(1, word.length() - 1));
        }
        if (Character.isLetter(word.charAt(0))) {
            return word.equals("NULL") ? new Term.Literal(null) : Sample.column(word);
        }
        return new Term.Literal(word.contains(".") ? new BigDecimal(word) : (Object) Integer.valueOf(word));
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
