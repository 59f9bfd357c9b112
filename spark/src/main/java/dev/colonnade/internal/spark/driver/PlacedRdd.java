package dev.colonnade.internal.spark.driver;

import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/// A Spark RDD whose tasks each compute one of a stage's partitions, preferably in some place.
abstract class PlacedRdd<T> extends RDD<T> {
    private final transient List<Slot> slots;

    /// @param locations hosts, or executors in Spark's notation
    record Slot(int partition, List<String> locations) {}

    private record Numbered(int index, int partition) implements Partition {}

    PlacedRdd(SparkContext spark, List<Dependency<?>> dependencies, List<Slot> slots, Class<?> elements) {
        super(spark, seq(dependencies), ClassTag.apply(elements));
        this.slots = slots;
    }

    static <E> Seq<E> seq(List<E> list) {
        return CollectionConverters.asScala(list).toList();
    }

    abstract Iterator<T> compute(int partition, TaskContext task);

    @Override
    public final scala.collection.Iterator<T> compute(Partition split, TaskContext task) {
        return CollectionConverters.asScala(compute(((Numbered) split).partition(), task));
    }

    @Override
    public final Partition[] getPartitions() {
        return IntStream.range(0, slots.size())
                .mapToObj(index -> new Numbered(index, slots.get(index).partition()))
                .toArray(Partition[]::new);
    }

    @Override
    public final Seq<String> getPreferredLocations(Partition split) {
        return seq(slots.get(split.index()).locations());
    }
}
