package dev.colonnade.bench.peers;

import dev.colonnade.Pair;
import dev.colonnade.bench.data.GroupRow;
import dev.colonnade.bench.data.JoinTables;
import java.util.List;
import scala.Tuple2;

/// Sorts of a key and one more column, and a top 100.
final class SortQueries {
    static final Query BY_LONGS = new Query(
                    List.of(GroupRow.DATASET),
                    ByDigest.ASCENDING,
                    in -> new CachedAnswer(in.rows(GroupRow.DATASET)
                            .mapToPair(row -> Pair.of(row.sparseKey(), row.v3()))
                            .sortByKey()))
            .inSql("SELECT sparseKey, v3 FROM groupby ORDER BY sparseKey")
            .inSpark(in -> new SparkAnswer(in.rows(GroupRow.DATASET)
                    .mapToPair(row -> new Tuple2<>(row.sparseKey(), row.v3()))
                    .sortByKey()));

    /// No two keys are the same, so neither engine can sort codes in their place.
    static final Query BY_STRINGS = new Query(
                    List.of(JoinTables.X),
                    ByDigest.ASCENDING,
                    in -> new CachedAnswer(in.rows(JoinTables.X)
                            .mapToPair(row -> Pair.of(row.id6(), row.v()))
                            .sortByKey()))
            .inSql("SELECT id6, v FROM x ORDER BY id6");

    static final Query TOP = new Query(
                    List.of(GroupRow.DATASET),
                    ByDigest.DESCENDING,
                    in -> new ListAnswer(
                            in.rows(GroupRow.DATASET).map(GroupRow::v3).top(100)))
            .inSql("SELECT v3 FROM groupby ORDER BY v3 DESC LIMIT 100");

    private SortQueries() {}
}
