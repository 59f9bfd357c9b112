package dev.colonnade.bench.peers;

import dev.colonnade.bench.data.Dataset;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// One computation, in the words of Colonnade and of the peers that it is put to.
///
/// @param unliftable the operators whose lambdas Colonnade must report that it called. Without any, it may call none.
/// @param sql reads each dataset by its name
record Query(
        List<Dataset<?>> datasets,
        Comparison comparison,
        Function<ColonnadeInputs, Answer> job,
        List<String> unliftable,
        @Nullable String sql,
        @Nullable Function<SparkInputs, Answer> sparkJob) {

    Query(List<Dataset<?>> datasets, Comparison comparison, Function<ColonnadeInputs, Answer> job) {
        this(datasets, comparison, job, List.of(), null, null);
    }

    Query withUnliftable(String... operators) {
        return new Query(datasets, comparison, job, List.of(operators), sql, sparkJob);
    }

    /// The same question, with Colonnade asked in another way.
    Query askedAs(Function<ColonnadeInputs, Answer> other) {
        return new Query(datasets, comparison, other, unliftable, sql, sparkJob);
    }

    Query inSql(String sql) {
        return new Query(datasets, comparison, job, unliftable, sql, sparkJob);
    }

    Query inSpark(Function<SparkInputs, Answer> sparkJob) {
        return new Query(datasets, comparison, job, unliftable, sql, sparkJob);
    }
}
