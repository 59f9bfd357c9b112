package dev.colonnade.oracle;

import dev.colonnade.PairRdd;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.JavaPairRDD;

/// A transformation in its three forms, with whatever brings its result back to pairs of the chain's types.
///
/// @param compiles whether none of its lambdas has a reason to be called
record Step<K, V>(
        String name,
        String arguments,
        boolean compiles,
        UnaryOperator<PairRdd<K, V>> ours,
        UnaryOperator<JavaPairRDD<K, V>> spark,
        UnaryOperator<Expected<K, V>> plain) {
    Step(
            String name,
            UnaryOperator<PairRdd<K, V>> ours,
            UnaryOperator<JavaPairRDD<K, V>> spark,
            UnaryOperator<Expected<K, V>> plain) {
        this(name, "", true, ours, spark, plain);
    }

    /// The same step, with the arguments that a failure prints.
    Step<K, V> with(Object... shown) {
        return new Step<>(name, Arrays.toString(shown), compiles, ours, spark, plain);
    }

    Step<K, V> compilingIf(boolean condition) {
        return new Step<>(name, arguments, compiles && condition, ours, spark, plain);
    }

    Step<K, V> called() {
        return compilingIf(false);
    }

    Step<K, V> definedIf(boolean condition) {
        return new Step<>(name, arguments, compiles, ours, spark, expected -> {
            Undefined.unless(condition);
            return plain.apply(expected);
        });
    }

    Step<K, V> then(Step<K, V> next) {
        return new Step<>(
                this + "." + next,
                "",
                compiles && next.compiles,
                rdd -> next.ours.apply(ours.apply(rdd)),
                rdd -> next.spark.apply(spark.apply(rdd)),
                expected -> next.plain.apply(plain.apply(expected)));
    }

    PairRdd<K, V> of(PairRdd<K, V> rdd) {
        return ours.apply(rdd);
    }

    JavaPairRDD<K, V> of(JavaPairRDD<K, V> rdd) {
        return spark.apply(rdd);
    }

    Expected<K, V> of(Expected<K, V> expected) {
        return plain.apply(expected);
    }

    @Override
    public String toString() {
        return name + arguments;
    }
}
