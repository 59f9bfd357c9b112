package dev.colonnade.bench.peers;

import static dev.colonnade.bench.peers.Input.Source.CACHE;
import static dev.colonnade.bench.peers.Input.Source.CACHED_TEXT;
import static dev.colonnade.bench.peers.Input.Source.CSV;
import static dev.colonnade.bench.peers.Input.Source.PARQUET;
import static dev.colonnade.bench.peers.Input.Source.TEXT;
import static dev.colonnade.bench.peers.Peer.DUCKDB;
import static dev.colonnade.bench.peers.Peer.SPARK;

import java.util.List;

/// Every question, in the order of the report. Those that share an input are neighbours, so that it is loaded once.
final class Questions {
    /// Also asked of each CPU backend, to show what SIMD gains.
    static final Question Q6 = new Question("q6", "TPC-H Q6", CACHE, TpchQueries.Q6, DUCKDB, SPARK);

    static final List<Question> ALL = List.of(
            Q6,
            new Question("q1", "TPC-H Q1", CACHE, TpchQueries.Q1, DUCKDB),
            new Question("few-strings", "Sum by a string", CACHE, GroupByQueries.BY_FEW_STRINGS, DUCKDB),
            new Question("many-strings", "Sum by a string", CACHE, GroupByQueries.BY_MANY_STRINGS, DUCKDB),
            new Question("longs", "Sum by a sparse long", CACHE, GroupByQueries.BY_SPARSE_LONGS, DUCKDB),
            new Question("distinct", "Distinct sparse longs", CACHE, GroupByQueries.DISTINCT, DUCKDB),
            new Question("top", "Top 100 doubles", CACHE, SortQueries.TOP, DUCKDB),
            new Question("ints", "Three sums by an int", CACHE, GroupByQueries.BY_INTS, DUCKDB, SPARK),
            new Question("map-filter", "Unlifted map and filter", CACHE, UnliftedQueries.MAP_FILTER_REDUCE, SPARK),
            new Question("group-loop", "Unlifted loop over groups", CACHE, UnliftedQueries.GROUP_THEN_LOOP, SPARK),
            new Question("sort-longs", "Sort by a long", CACHE, SortQueries.BY_LONGS, DUCKDB),
            new Question("sort-strings", "Sort by a string", CACHE, SortQueries.BY_STRINGS, DUCKDB),
            new Question("join-medium", "x inner medium", CACHE, JoinQueries.INNER_MEDIUM, DUCKDB),
            new Question("join-left", "x left outer medium", CACHE, JoinQueries.LEFT_MEDIUM, DUCKDB),
            new Question("join-big", "x inner big", CACHE, JoinQueries.INNER_BIG, DUCKDB),
            new Question("join-sum", "Join on a long, then sum", CACHE, JoinQueries.THEN_SUM, DUCKDB, SPARK),
            new Question("parse", "Unlifted parse, then sum", CACHED_TEXT, UnliftedQueries.PARSE, SPARK),
            new Question("words", "Word count from text", TEXT, UnliftedQueries.WORD_COUNT, SPARK),
            new Question("q6-parquet", "Q6 from Parquet", PARQUET, TpchQueries.Q6, DUCKDB),
            new Question("q1-parquet", "Q1 from Parquet", PARQUET, TpchQueries.Q1, DUCKDB),
            new Question("q1-csv", "Q1 from CSV", CSV, TpchQueries.Q1, DUCKDB),
            new Question("q6-parquet-table", "Q6 from Parquet, as a Table", PARQUET, TableQueries.Q6, DUCKDB),
            new Question("q1-parquet-table", "Q1 from Parquet, as a Table", PARQUET, TableQueries.Q1, DUCKDB),
            new Question("q1-csv-table", "Q1 from CSV, as a Table", CSV, TableQueries.Q1, DUCKDB));

    private Questions() {}
}
