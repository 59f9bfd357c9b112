package dev.colonnade.bench.features;

import static dev.colonnade.bench.features.Results.kept;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingByConcurrent;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toConcurrentMap;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.colonnade.HashPartitioner;
import dev.colonnade.Pair;
import dev.colonnade.Triple;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The operators and actions of pairs, with the kind of element as the key.
record PairFeatures<T extends Comparable<T>>(Catalogue<Sample<T>> all, Kind<T> kind) {
    private static final int PARTS = 4;

    void addAll() {
        addRowByRow();
        addGroupings();
        addJoins();
        if (!kind.hasNulls()) {
            addOrders();
        }
    }

    private void addRowByRow() {
        all.add(
                "values",
                in -> kept(in.pairRdd().values()),
                in -> kept(in.pairStream().map(Pair::value)));
        all.add(
                "mapValues",
                in -> kept(in.pairRdd().mapValues(value -> value + 1)),
                in -> kept(in.pairStream().map(pair -> Pair.of(pair.key(), pair.value() + 1))));
        all.add(
                "flatMapValues",
                in -> kept(in.pairRdd()
                        .flatMapValues(value -> List.of(value, value).iterator())),
                in -> kept(in.pairStream()
                        .flatMap(pair ->
                                Stream.of(pair.value(), pair.value()).map(value -> Pair.of(pair.key(), value)))));
        all.add("lookup", in -> in.pairRdd().lookup(in.list().getFirst()).size(), in -> {
            T key = in.list().getFirst();
            return kept(in.pairStream()
                    .filter(pair -> Objects.equals(pair.key(), key))
                    .map(Pair::value));
        });
        all.add(
                "partitionBy",
                in -> kept(in.pairRdd().partitionBy(new HashPartitioner(PARTS))),
                in -> parts(in).stream().mapToInt(List::size).sum());
    }

    private Collection<List<Pair<T, Long>>> parts(Sample<T> in) {
        return in.pairStream()
                .collect(Collectors.groupingBy(pair -> Math.floorMod(Objects.hashCode(pair.key()), PARTS)))
                .values();
    }

    private void addGroupings() {
        Catalogue.Side<Sample<T>> sums = in -> in.pairStream()
                .collect(toConcurrentMap(Sample::key, Pair::value, Long::sum))
                .size();
        all.add("reduceByKey", in -> kept(in.pairRdd().reduceByKey(Long::sum)), sums);
        all.add("foldByKey", in -> kept(in.pairRdd().foldByKey(0L, Long::sum)), sums);
        all.add(
                "aggregateByKey",
                in -> kept(in.pairRdd().aggregateByKey(0.0, (sum, value) -> sum + value, Double::sum)),
                sums);
        all.add("combineByKey", in -> kept(in.pairRdd().combineByKey(value -> value, Long::sum, Long::sum)), sums);
        all.add(
                "reduceByKeyLocally",
                in -> in.pairRdd().reduceByKeyLocally(Long::sum).size(),
                sums);
        all.add(
                "collectAsMap",
                in -> in.pairRdd().collectAsMap().size(),
                in -> in.pairStream()
                        .collect(toConcurrentMap(Sample::key, Pair::value, (_, last) -> last))
                        .size());
        all.add(
                "countByKey",
                in -> in.pairRdd().countByKey().size(),
                in -> in.pairStream()
                        .collect(groupingByConcurrent(Sample::key, counting()))
                        .size());
        all.add(
                "groupByKey",
                in -> kept(in.pairRdd().groupByKey()),
                in -> groups(in.pairs()).size());
        all.add(
                "countApproxDistinctByKey",
                in -> kept(in.pairRdd().countApproxDistinctByKey(0.2)),
                in -> in.pairStream()
                        .collect(groupingByConcurrent(Sample::key, mapping(Pair::value, toSet())))
                        .size());
    }

    private Map<Object, List<Long>> groups(List<Pair<T, Long>> pairs) {
        return pairs.parallelStream().collect(groupingByConcurrent(Sample::key, mapping(Pair::value, toList())));
    }

    private void addJoins() {
        all.add(
                "join",
                in -> kept(in.pairRdd().join(in.otherRdd())),
                in -> kept(matches(in).filter(match -> match.value().value().isPresent())));
        all.add("leftOuterJoin", in -> kept(in.pairRdd().leftOuterJoin(in.otherRdd())), in -> kept(matches(in)));
        all.add("rightOuterJoin", in -> kept(in.otherRdd().rightOuterJoin(in.pairRdd())), in -> kept(matches(in)));
        all.add("fullOuterJoin", in -> kept(in.pairRdd().fullOuterJoin(in.otherRdd())), in -> {
            Map<Object, Long> unmatched = in.index();
            return kept(matches(in).peek(match -> unmatched.remove(Sample.key(match))))
                    + kept(unmatched.entrySet().parallelStream());
        });
        all.add("subtractByKey", in -> kept(in.pairRdd().subtractByKey(in.otherRdd())), in -> {
            Map<Object, Long> others = in.index();
            return kept(in.pairStream().filter(pair -> !others.containsKey(Sample.key(pair))));
        });
        all.add("cogroup", in -> kept(in.pairRdd().cogroup(in.otherRdd())), in -> {
            Map<Object, List<Long>> left = groups(in.pairs());
            Map<Object, List<Long>> right = groups(in.others());
            Stream<Object> keys = Stream.concat(
                    left.keySet().parallelStream(),
                    right.keySet().parallelStream().filter(key -> !left.containsKey(key)));
            return kept(keys.map(
                    key -> new Triple<>(key, left.getOrDefault(key, List.of()), right.getOrDefault(key, List.of()))));
        });
    }

    private Stream<Pair<T, Pair<Long, Optional<Long>>>> matches(Sample<T> in) {
        Map<Object, Long> others = in.index();
        return in.pairStream()
                .map(pair ->
                        Pair.of(pair.key(), Pair.of(pair.value(), Optional.ofNullable(others.get(Sample.key(pair))))));
    }

    private void addOrders() {
        Comparator<Pair<T, Long>> byKey = Comparator.comparing(Pair::key);
        all.add(
                "sortByKey",
                in -> kept(in.pairRdd().sortByKey()),
                in -> kept(in.pairStream().sorted(byKey)));
        all.add(
                "repartitionAndSortWithinPartitions",
                in -> kept(in.pairRdd().repartitionAndSortWithinPartitions(new HashPartitioner(PARTS))),
                in -> parts(in).parallelStream()
                        .mapToLong(part -> kept(part.stream().sorted(byKey)))
                        .sum());
        all.add("filterByRange", in -> kept(in.pairRdd().filterByRange(lower(in), upper(in))), in -> {
            T lower = lower(in);
            T upper = upper(in);
            return kept(in.pairStream()
                    .filter(pair ->
                            pair.key().compareTo(lower) >= 0 && pair.key().compareTo(upper) <= 0));
        });
    }

    private T lower(Sample<T> in) {
        return Collections.min(in.list().subList(0, 3));
    }

    private T upper(Sample<T> in) {
        return Collections.max(in.list().subList(0, 3));
    }
}
