package dev.colonnade.oracle;

import dev.colonnade.HashPartitioner;
import dev.colonnade.PairRdd;
import dev.colonnade.Partitioner;
import dev.colonnade.RangePartitioner;
import java.io.Serializable;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaPairRDD;
import scala.math.Ordering;
import scala.reflect.ClassTag;

/// Where a keyed operator is to put its keys, and so which of its overloads is called.
record Target<K>(Way way, int partitions, Kind<K> keys) implements Serializable {
    enum Way {
        DEFAULT,
        COUNT,
        HASH,
        USER,
        RANGE
    }

    Target<K> by(Way other) {
        return new Target<>(other, partitions, keys);
    }

    /// The target of an operator that must be given a partitioner.
    Target<K> explicit() {
        return way == Way.DEFAULT || way == Way.COUNT ? by(Way.HASH) : this;
    }

    /// A comparator is always called.
    boolean compiles() {
        return way != Way.RANGE || keys.isComparable();
    }

    int partitionOf(Object key) {
        return way == Way.USER ? byCode(key) : Math.floorMod(Objects.hashCode(key), partitions);
    }

    @SuppressWarnings("unchecked") // A partitioner is given only keys.
    private int byCode(Object key) {
        return Math.floorMod(7 * keys.code((K) key) + 1, partitions);
    }

    <R> R ours(PairRdd<K, ?> rdd, Supplier<R> byDefault, IntFunction<R> byCount, Function<Partitioner, R> by) {
        return way == Way.DEFAULT
                ? byDefault.get()
                : way == Way.COUNT ? byCount.apply(partitions) : by.apply(ours(rdd));
    }

    Partitioner ours(PairRdd<K, ?> rdd) {
        return switch (way) {
            case USER -> new OurPartitioner(this);
            case RANGE ->
                keys.isComparable()
                        ? new RangePartitioner(partitions, rdd)
                        : new RangePartitioner(partitions, rdd, true, keys);
            default -> new HashPartitioner(partitions);
        };
    }

    <R> R spark(
            JavaPairRDD<K, ?> rdd,
            Supplier<R> byDefault,
            IntFunction<R> byCount,
            Function<org.apache.spark.Partitioner, R> by) {
        return way == Way.DEFAULT
                ? byDefault.get()
                : way == Way.COUNT ? byCount.apply(partitions) : by.apply(spark(rdd));
    }

    <V> org.apache.spark.Partitioner spark(JavaPairRDD<K, V> rdd) {
        ClassTag<K> tag = rdd.kClassTag();
        return switch (way) {
            case USER -> new SparkPartitioner(this);
            case RANGE ->
                new org.apache.spark.RangePartitioner<>(
                        partitions, rdd.rdd(), true, Ordering.comparatorToOrdering(keys), tag);
            default -> new org.apache.spark.HashPartitioner(partitions);
        };
    }

    @Override
    public String toString() {
        return way == Way.DEFAULT ? "by default" : "by " + way + " " + partitions;
    }

    private static final class OurPartitioner extends Partitioner {
        private final Target<?> target;

        OurPartitioner(Target<?> target) {
            this.target = target;
        }

        @Override
        public int numPartitions() {
            return target.partitions();
        }

        @Override
        public int getPartition(Object key) {
            return target.byCode(key);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof OurPartitioner that && target.equals(that.target);
        }

        @Override
        public int hashCode() {
            return target.hashCode();
        }
    }

    private static final class SparkPartitioner extends org.apache.spark.Partitioner {
        private final Target<?> target;

        SparkPartitioner(Target<?> target) {
            this.target = target;
        }

        @Override
        public int numPartitions() {
            return target.partitions();
        }

        @Override
        public int getPartition(Object key) {
            return target.byCode(key);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof SparkPartitioner that && target.equals(that.target);
        }

        @Override
        public int hashCode() {
            return target.hashCode();
        }
    }
}
