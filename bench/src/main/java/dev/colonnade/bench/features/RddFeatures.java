package dev.colonnade.bench.features;

import static dev.colonnade.bench.features.Results.kept;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingByConcurrent;

import dev.colonnade.LongAccumulator;
import dev.colonnade.Pair;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The operators and actions of any dataset.
record RddFeatures<T extends Comparable<T>>(Catalogue<Sample<T>> all, Kind<T> kind) {
    private static final int FEW = 100;
    private static final double HALF = 0.5;

    void addAll() {
        Kind.Weight<T> weight = kind.weight();
        addRowByRow(weight);
        addPartitionFunctions(weight);
        addLayouts();
        addSets();
        addActions(weight);
        addStatistics(weight);
        if (!kind.hasNulls()) {
            addOrders();
        }
    }

    private void addRowByRow(Kind.Weight<T> weight) {
        all.add(
                "map",
                in -> kept(in.rdd().map(x -> 3 * weight.of(x))),
                in -> in.stream().mapToLong(x -> 3 * weight.of(x)).toArray().length);
        all.add(
                "filter",
                in -> kept(in.rdd().filter(x -> weight.of(x) % 2 == 0)),
                in -> kept(in.stream().filter(x -> weight.of(x) % 2 == 0)));
        all.add(
                "keyBy",
                in -> kept(in.rdd().keyBy(x -> weight.of(x))),
                in -> kept(in.stream().map(x -> Pair.of(weight.of(x), x))));
        all.add(
                "flatMap",
                in -> kept(in.rdd().flatMap(x -> Arrays.asList(x, x).iterator())),
                in -> kept(in.stream().flatMap(x -> Stream.of(x, x))));

        all.addRough("sample", in -> kept(in.rdd().sample(false, HALF, 1)), in -> kept(half(in)));
        all.addRough("randomSplit", in -> kept(in.rdd().randomSplit(new double[] {1, 1}, 1)[0]), in -> kept(half(in)));
    }

    /// A function that gives back its input costs Colonnade nothing, so each also has a form that reads every element.
    private void addPartitionFunctions(Kind.Weight<T> weight) {
        all.add("mapPartitions", in -> kept(in.rdd().mapPartitions(rows -> rows)), in -> kept(in.stream()));
        all.add(
                "mapPartitions-each",
                in -> kept(in.rdd().mapPartitions(rows -> computed(rows, () -> weight.of(rows.next())))),
                in -> in.parts()
                        .map(List::iterator)
                        .mapToLong(rows -> kept(computed(rows, () -> weight.of(rows.next()))))
                        .sum());
        all.add(
                "zipPartitions",
                in -> kept(in.rdd().zipPartitions(in.rdd(), (left, _) -> left)),
                in -> kept(in.stream()));
        all.add(
                "zipPartitions-each",
                in -> kept(in.rdd().zipPartitions(in.rdd(), (left, right) -> sums(left, right, weight))),
                in -> in.parts()
                        .mapToLong(part -> kept(sums(part.iterator(), part.iterator(), weight)))
                        .sum());
    }

    private static <T> Iterator<Long> sums(Iterator<T> left, Iterator<T> right, Kind.Weight<T> weight) {
        return computed(left, () -> weight.of(left.next()) + weight.of(right.next()));
    }

    /// Gives what `next` does, for as long as `input` has elements.
    private static Iterator<Long> computed(Iterator<?> input, LongSupplier next) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return input.hasNext();
            }

            @Override
            public Long next() {
                return next.getAsLong();
            }
        };
    }

    private Stream<T> half(Sample<T> in) {
        return in.stream().filter(_ -> ThreadLocalRandom.current().nextDouble() < HALF);
    }

    private void addLayouts() {
        all.add("parallelize", in -> kept(in.ctx().parallelize(in.list())), in -> kept(in.stream()));
        all.add(
                "union",
                in -> kept(in.rdd().union(in.rdd())),
                in -> kept(Stream.concat(in.stream(), in.list().parallelStream())));
        all.add("coalesce", in -> kept(in.rdd().coalesce(1)), in -> kept(in.stream()));
        all.add(
                "repartition",
                in -> kept(in.rdd().repartition(7)),
                in -> IntStream.range(0, 7)
                        .parallel()
                        .mapToLong(part ->
                                kept(IntStream.iterate(part, i -> i < in.list().size(), i -> i + 7)
                                        .mapToObj(in.list()::get)))
                        .sum());
        all.add("glom", in -> in.rdd().glom().mapToDouble(List::size).sum(), in -> kept(in.stream()));
        all.add(
                "zip",
                in -> kept(in.rdd().zip(in.rdd())),
                in -> kept(in.positions()
                        .mapToObj(i -> Pair.of(in.list().get(i), in.list().get(i)))));

        all.add("zipWithIndex", in -> kept(in.rdd().zipWithIndex()), this::numbered);
        all.add("zipWithUniqueId", in -> kept(in.rdd().zipWithUniqueId()), this::numbered);
        all.add(
                "cartesian",
                in -> kept(in.rdd().cartesian(in.ctx().range(0, 2, 1))),
                in -> kept(in.stream().flatMap(x -> Stream.of(Pair.of(x, 0L), Pair.of(x, 1L)))));
    }

    private long numbered(Sample<T> in) {
        return kept(in.positions().mapToObj(i -> Pair.of(in.list().get(i), (long) i)));
    }

    private void addSets() {
        all.add(
                "distinct",
                in -> kept(in.rdd().distinct()),
                in -> kept(in.stream().unordered().distinct()));
        all.add(
                "intersection",
                in -> kept(in.rdd().intersection(in.otherRdd().keys())),
                in -> kept(among(in, true).unordered().distinct()));
        all.add("subtract", in -> kept(in.rdd().subtract(in.otherRdd().keys())), in -> kept(among(in, false)));
        all.add(
                "groupBy",
                in -> kept(in.rdd().groupBy(x -> x)),
                in -> in.stream().collect(groupingByConcurrent(Sample::masked)).size());
        all.add(
                "countByValue",
                in -> in.rdd().countByValue().size(),
                in -> in.stream()
                        .collect(groupingByConcurrent(Sample::masked, counting()))
                        .size());
        all.addRough(
                "countApproxDistinct",
                in -> in.rdd().countApproxDistinct(0.02),
                in -> in.stream().collect(Estimates.distinct(Objects::hashCode)));
    }

    private Stream<T> among(Sample<T> in, boolean isOther) {
        Map<Object, Long> others = in.index();
        return in.stream().filter(x -> others.containsKey(Sample.masked(x)) == isOther);
    }

    private void addActions(Kind.Weight<T> weight) {
        Catalogue.Side<Sample<T>> total =
                in -> in.stream().mapToLong(weight::of).sum();
        all.add(
                "count",
                in -> in.rdd().filter(x -> weight.of(x) > 9).count(),
                in -> in.stream().filter(x -> weight.of(x) > 9).count());
        all.add("reduce", in -> in.rdd().map(x -> weight.of(x)).reduce(Long::sum), total);
        all.add("treeReduce", in -> in.rdd().map(x -> weight.of(x)).treeReduce(Long::sum), total);
        all.add("fold", in -> in.rdd().map(x -> weight.of(x)).fold(0L, Long::sum), total);
        all.add("aggregate", in -> in.rdd().aggregate(0L, (sum, x) -> sum + weight.of(x), Long::sum), total);
        all.add("treeAggregate", in -> in.rdd().treeAggregate(0L, (sum, x) -> sum + weight.of(x), Long::sum), total);
        all.add(
                "foreach",
                in -> {
                    LongAccumulator sum = in.ctx().longAccumulator();
                    in.rdd().foreach(x -> sum.add(weight.of(x)));
                    return sum.value();
                },
                in -> {
                    var sum = new LongAdder();
                    in.stream().forEach(x -> sum.add(weight.of(x)));
                    return sum.sum();
                });
        all.add("collect", in -> in.rdd().collect().size(), in -> kept(in.stream()));
        all.add(
                "toLocalIterator",
                in -> total(in.rdd().toLocalIterator(), weight),
                in -> total(in.list().iterator(), weight));
        all.add("take", in -> in.rdd().take(FEW).size(), in -> kept(in.stream().limit(FEW)));
        all.add(
                "takeSample",
                in -> in.rdd().takeSample(true, FEW, 1).size(),
                in -> kept(
                        new SplittableRandom(1).ints(FEW, 0, in.list().size()).mapToObj(in.list()::get)));
    }

    private long total(Iterator<T> elements, Kind.Weight<T> weight) {
        long total = 0;
        while (elements.hasNext()) {
            total += weight.of(elements.next());
        }
        return total;
    }

    private void addStatistics(Kind.Weight<T> weight) {
        all.add(
                "mean",
                in -> in.rdd().mapToDouble(x -> weight.of(x)).mean(),
                in -> in.stream().mapToDouble(weight::of).average().orElseThrow());
        all.add(
                "stats",
                in -> in.rdd().mapToDouble(x -> weight.of(x)).stats().max(),
                in -> in.stream().mapToDouble(weight::of).summaryStatistics().getMax());
        all.add(
                "histogram",
                in -> in.rdd().mapToDouble(x -> weight.of(x)).histogram(new double[] {0, 256, 512, 768, 1024})[0],
                in -> in.stream()
                        .collect(
                                () -> new long[4],
                                (bins, x) -> bins[(int) weight.of(x) / 256]++,
                                (bins, more) -> Arrays.setAll(bins, bin -> bins[bin] + more[bin]))[0]);
    }

    private void addOrders() {
        Kind.Weight<T> weight = kind.weight();
        all.add(
                "sortBy",
                in -> kept(in.rdd().sortBy(x -> x, true, in.rdd().getNumPartitions())),
                in -> kept(in.stream().sorted()));
        all.add(
                "max",
                in -> weight.of(in.rdd().max(Comparator.naturalOrder())),
                in -> weight.of(in.stream().max(Comparator.naturalOrder()).orElseThrow()));
        all.add(
                "top",
                in -> weight.of(in.rdd().top(FEW).getLast()),
                in -> weight.of(in.stream()
                        .collect(
                                PriorityQueue<T>::new,
                                this::offer,
                                (greatest, more) -> more.forEach(x -> offer(greatest, x)))
                        .element()));
    }

    private void offer(PriorityQueue<T> greatest, T element) {
        if (greatest.size() < FEW) {
            greatest.add(element);
        } else if (element.compareTo(greatest.element()) > 0) {
            greatest.remove();
            greatest.add(element);
        }
    }
}
