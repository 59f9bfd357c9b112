package dev.colonnade.bench.peers;

import static dev.colonnade.bench.peers.Input.Source.CACHE;
import static dev.colonnade.bench.peers.Input.Source.CACHED_TEXT;
import static dev.colonnade.bench.peers.Input.Source.CSV;
import static dev.colonnade.bench.peers.Input.Source.PARQUET;
import static dev.colonnade.bench.peers.Input.Source.TEXT;
import static dev.colonnade.bench.peers.Peer.DUCKDB;
import static dev.colonnade.bench.peers.Peer.HARDWOOD;
import static dev.colonnade.bench.peers.Peer.SPARK;
import static dev.colonnade.bench.peers.Peer.SPARK_SQL;

import dev.colonnade.bench.data.GroupRow;
import dev.colonnade.bench.data.JoinTables;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/// Every question, in the order of the report. Those that share an input are neighbours, so that it is loaded once.
final class Questions {
    /// Also asked of each CPU backend, to show what SIMD gains.
    static final Question Q6 = inMemory("q6", "TPC-H Q6", TpchQueries.Q6);

    /// What every engine answers from memory. The long ones come first, so that the JVM has compiled the engine by the
    /// time of the short ones.
    private static final List<Question> SUITE = concat(List.of(
            List.of(inMemory("join-sum", "Join on a sparse long, then sum", SparseKeyQueries.JOIN_THEN_SUM)),
            joins("", question -> question.on(JoinTables.X)),
            List.of(
                    inMemory("sort-strings", "Sort by a string", SortQueries.BY_STRINGS),
                    inMemory("sort-longs", "Sort by a long", SortQueries.BY_LONGS),
                    inMemory("longs", "Sum by a sparse long", SparseKeyQueries.SUM),
                    inMemory("distinct", "Distinct sparse longs", SortQueries.DISTINCT),
                    inMemory("top", "Top 100 doubles", SortQueries.top(GroupRow.DATASET))),
            groupings("", question -> question.on(GroupRow.DATASET)),
            List.of(
                    inMemory("q1", "TPC-H Q1", TpchQueries.Q1),
                    Q6,
                    inMemory("q3", "TPC-H Q3", TpchJoins.Q3),
                    inMemory("q12", "TPC-H Q12", TpchJoins.Q12),
                    inMemory("q14", "TPC-H Q14", TpchJoins.Q14))));

    /// The db-benchmark's questions on its other data.
    private static final List<Question> VARIANTS = concat(List.of(
            groupings("-k10", question -> question.on(GroupRow.K10)),
            groupings("-k2", question -> question.on(GroupRow.K2)),
            groupings("-sorted", question -> question.on(GroupRow.SORTED)),
            groupings("-nulls", GroupQuestion::withNulls),
            joins("-sorted", question -> question.on(JoinTables.X_SORTED)),
            joins("-nulls", JoinQuestion::withNulls)));

    private static final List<Question> FURTHER = List.of(
            besideDuckDb("f1", "Minimum and maximum by year", FurtherQueries.EXTREMES_BY_YEAR),
            besideDuckDb("f2", "Histogram of prices", FurtherQueries.HISTOGRAM),
            besideDuckDb("f3", "Sum by a computed label", FurtherQueries.TIERS),
            besideDuckDb("f4", "Count by two doubles", FurtherQueries.COUNTS_BY_DOUBLES),
            besideDuckDb("f5", "Longest gap between two dates", FurtherQueries.DELAYS),
            besideDuckDb("f6", "Join, then sum by its string", FurtherQueries.STAR),
            besideDuckDb("f7", "Sum of roots times logarithms", FurtherQueries.MATH),
            besideDuckDb("f8", "Filter, then sort by a double", FurtherQueries.BY_DOUBLES),
            besideDuckDb("f9", "Sort by a repeated string", FurtherQueries.BY_REPEATED_STRINGS),
            besideDuckDb("f10", "Search in unique strings", FurtherQueries.PLAIN_TEXT_SEARCH),
            besideDuckDb("f11", "Count by a string and a month", FurtherQueries.MONTHS),
            besideDuckDb("f12", "Filter, join and keep rows", FurtherQueries.BY_SEGMENT),
            besideDuckDb("f13", "Sum by a prefix", FurtherQueries.PREFIXES),
            besideDuckDb("f14", "Filter, then distinct unique strings", FurtherQueries.DISTINCT_TEXTS),
            besideDuckDb("f15", "Join on a string and an int, then sum", FurtherQueries.TWO_KEYS),
            besideDuckDb("f16", "Minimum by two strings joined", FurtherQueries.JOINED_LABELS));

    private static final List<Question> UNTUNED = List.of(
            besideDuckDb("u1", "Rows without a match, by a string", UntunedQueries.IDLE_CUSTOMERS),
            besideDuckDb("u2", "Ratio of sums by weekday", UntunedQueries.PRICE_BY_WEEKDAY),
            besideDuckDb("u3", "Sort by a date", UntunedQueries.BY_DATE),
            besideDuckDb("u4", "Distinct pairs of a long and a string", UntunedQueries.MODES_OF_PARTS),
            besideDuckDb("u5", "Maximum by a remainder and a test", UntunedQueries.BY_REMAINDER),
            besideDuckDb("u6", "Sum where either condition holds", UntunedQueries.EITHER_CONDITION),
            besideDuckDb("u7", "Top 20 of many sums", UntunedQueries.BEST_SELLERS),
            besideDuckDb("u8", "Sum of numbers parsed from strings", UntunedQueries.NUMBERS_IN_TEXT),
            besideDuckDb("u9", "Join with own groups' means", UntunedQueries.ABOVE_THEIR_MEAN),
            besideDuckDb("u10", "Sum of exponentials, with nulls", UntunedQueries.DECAYED));

    /// So small that all their time is what it takes to start a job.
    static final List<Question> SMALL = List.of(
            inMemory("g1-small", "Sum by a string, of 1,000 rows", GroupQuestion.G1.on(GroupRow.THOUSAND)),
            inMemory("top-small", "Top 100 of 1,000 rows", SortQueries.top(GroupRow.THOUSAND)));

    private static final List<Question> UNLIFTED = List.of(
            new Question("map-filter", "Unlifted map and filter", CACHE, UnliftedQueries.MAP_FILTER_REDUCE, SPARK),
            new Question("group-loop", "Unlifted loop over groups", CACHE, UnliftedQueries.GROUP_THEN_LOOP, SPARK),
            new Question("parse", "Unlifted parse, then sum", CACHED_TEXT, UnliftedQueries.PARSE, SPARK),
            new Question("words", "Word count from text", TEXT, UnliftedQueries.WORD_COUNT, SPARK));

    private static final List<Question> FILES = List.of(
            new Question("q6-parquet", "Q6 from Parquet", PARQUET, TpchQueries.Q6, DUCKDB, HARDWOOD),
            new Question("q1-parquet", "Q1 from Parquet", PARQUET, TpchQueries.Q1, DUCKDB, HARDWOOD),
            new Question("q1-csv", "Q1 from CSV", CSV, TpchQueries.Q1, DUCKDB));

    /// Asked only on request, since they take four times as long as the suite.
    static final Section VARIANT_SECTION = new Section("variants", VARIANTS);

    static final List<Section> SECTIONS = List.of(
            new Section("suite", SUITE),
            VARIANT_SECTION,
            new Section("further", FURTHER),
            new Section("untuned", UNTUNED),
            new Section("small", SMALL),
            new Section("unlifted", UNLIFTED),
            new Section("files", FILES));

    static final List<Question> ALL =
            concat(SECTIONS.stream().map(Section::questions).toList());

    /// Questions that have a mean in common.
    ///
    /// @param id selects them all on the command line
    record Section(String id, List<Question> questions) {}

    private Questions() {}

    private static Question inMemory(String id, String title, Query query) {
        return new Question(id, title, CACHE, query, DUCKDB, SPARK, SPARK_SQL);
    }

    private static Question besideDuckDb(String id, String title, Query query) {
        return new Question(id, title, CACHE, query, DUCKDB);
    }

    private static List<Question> groupings(String variant, Function<GroupQuestion, Query> query) {
        return Stream.of(GroupQuestion.values())
                .map(question -> inMemory(id(question, variant), question.title, query.apply(question)))
                .toList();
    }

    private static List<Question> joins(String variant, Function<JoinQuestion, Query> query) {
        return Stream.of(JoinQuestion.values())
                .map(question -> inMemory(id(question, variant), question.title, query.apply(question)))
                .toList();
    }

    private static String id(Enum<?> question, String variant) {
        return question.name().toLowerCase(Locale.ROOT) + variant;
    }

    private static List<Question> concat(List<List<Question>> parts) {
        return parts.stream().flatMap(List::stream).toList();
    }
}
