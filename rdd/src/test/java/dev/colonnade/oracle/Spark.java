package dev.colonnade.oracle;

import dev.colonnade.Pair;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/// The one real Spark context of the test run. It starts when first used, and stops with the JVM.
final class Spark {
    static final JavaSparkContext CONTEXT = new JavaSparkContext(new SparkConf()
            .setMaster("local[2]")
            .setAppName("oracle")
            .set("spark.driver.bindAddress", "127.0.0.1")
            .set("spark.driver.host", "127.0.0.1")
            .set("spark.ui.enabled", "false")
            .set("spark.broadcast.compress", "false")
            .set("spark.shuffle.compress", "false")
            // One file for each map task, and not one for each of its targets.
            .set("spark.shuffle.sort.bypassMergeThreshold", "0"));

    private Spark() {}

    static <K, V> JavaPairRDD<K, V> parallelize(List<Pair<K, V>> pairs, int partitions) {
        return CONTEXT.parallelizePairs(pairs.stream().map(Spark::tuple).toList(), partitions);
    }

    static <K, V> Tuple2<K, V> tuple(Pair<K, V> pair) {
        return new Tuple2<>(pair.key(), pair.value());
    }

    static <K, V> Pair<K, V> pair(Tuple2<K, V> tuple) {
        return Pair.of(tuple._1(), tuple._2());
    }

    static <K, V> List<Pair<K, V>> pairs(List<Tuple2<K, V>> tuples) {
        return tuples.stream().map(Spark::pair).toList();
    }

    static <T> List<List<T>> partitions(JavaRDDLike<T, ?> rdd) {
        return List.of(
                rdd.collectPartitions(IntStream.range(0, rdd.getNumPartitions()).toArray()));
    }
}
