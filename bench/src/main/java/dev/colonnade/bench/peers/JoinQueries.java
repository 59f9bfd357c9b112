package dev.colonnade.bench.peers;

import static dev.colonnade.bench.data.Entry.ACCOUNTS;
import static dev.colonnade.bench.data.Entry.PAYMENTS;
import static dev.colonnade.bench.data.JoinTables.BIG;
import static dev.colonnade.bench.data.JoinTables.MEDIUM;
import static dev.colonnade.bench.data.JoinTables.X;

import dev.colonnade.Pair;
import dev.colonnade.PairRdd;
import dev.colonnade.bench.data.JoinTables.Row;
import java.util.List;
import scala.Tuple2;

/// A join that ends in a sum, and three of the db-benchmark's, which keep every column of both sides and the key once.
final class JoinQueries {
    static final Query THEN_SUM = new Query(List.of(PAYMENTS, ACCOUNTS), new ByKey(0), JoinQueries::thenSum)
            .inSql("SELECT sum(payments.amount + accounts.amount) FROM payments JOIN accounts USING (id)")
            .inSpark(JoinQueries::thenSumInSpark);

    static final Query INNER_MEDIUM = new Query(
                    List.of(X, MEDIUM),
                    ByDigest.ANY_ORDER,
                    in -> new CachedAnswer(
                            in.rows(X).keyBy(Row::id2).join(medium(in)).values()))
            .inSql("SELECT x.*, medium.* EXCLUDE (id2) FROM x JOIN medium USING (id2)");

    static final Query LEFT_MEDIUM = new Query(
                    List.of(X, MEDIUM),
                    ByDigest.ANY_ORDER,
                    in -> new CachedAnswer(
                            in.rows(X).keyBy(Row::id2).leftOuterJoin(medium(in)).values()))
            .inSql("SELECT x.*, medium.* EXCLUDE (id2) FROM x LEFT JOIN medium USING (id2)");

    static final Query INNER_BIG = new Query(
                    List.of(X, BIG),
                    ByDigest.ANY_ORDER,
                    in -> new CachedAnswer(
                            in.rows(X).keyBy(Row::id3).join(big(in)).values()))
            .inSql("SELECT x.*, big.* EXCLUDE (id3) FROM x JOIN big USING (id3)");

    private record RestOfMedium(int id1, String id4, String id5, double v) {}

    private record RestOfBig(int id1, int id2, String id4, String id5, String id6, double v) {}

    private JoinQueries() {}

    private static Answer thenSum(ColonnadeInputs in) {
        return ListAnswer.of(in.rows(PAYMENTS)
                .mapToPair(payment -> Pair.of(payment.id(), payment.amount()))
                .join(in.rows(ACCOUNTS).mapToPair(account -> Pair.of(account.id(), account.amount())))
                .mapToDouble(match -> match.value().key() + match.value().value())
                .sum());
    }

    private static Answer thenSumInSpark(SparkInputs in) {
        return ListAnswer.of(in.rows(PAYMENTS)
                .mapToPair(payment -> new Tuple2<>(payment.id(), payment.amount()))
                .join(in.rows(ACCOUNTS).mapToPair(account -> new Tuple2<>(account.id(), account.amount())))
                .mapToDouble(match -> match._2()._1() + match._2()._2())
                .sum());
    }

    private static PairRdd<Integer, RestOfMedium> medium(ColonnadeInputs in) {
        return in.rows(MEDIUM)
                .mapToPair(row -> Pair.of(row.id2(), new RestOfMedium(row.id1(), row.id4(), row.id5(), row.v())));
    }

    private static PairRdd<Integer, RestOfBig> big(ColonnadeInputs in) {
        return in.rows(BIG)
                .mapToPair(row -> Pair.of(
                        row.id3(), new RestOfBig(row.id1(), row.id2(), row.id4(), row.id5(), row.id6(), row.v())));
    }
}
