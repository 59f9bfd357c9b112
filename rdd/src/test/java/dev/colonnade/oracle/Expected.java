package dev.colonnade.oracle;

import static dev.colonnade.oracle.Fact.COUNT;
import static dev.colonnade.oracle.Fact.KEY_ORDER;
import static dev.colonnade.oracle.Fact.NO_LOCATIONS;
import static dev.colonnade.oracle.Fact.ORDER;
import static dev.colonnade.oracle.Fact.PARTITIONER;
import static dev.colonnade.oracle.Fact.PLACEMENT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.Pair;
import dev.colonnade.oracle.Target.Way;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A dataset in plain collections, and how much of it an engine must reproduce.
///
/// @param partitioner null if there is none. `RANGE` stands for any whose placement is not defined.
record Expected<K, V>(List<List<Pair<K, V>>> partitions, Target<K> partitioner, Set<Fact> facts) {
    static <K, V> Expected<K, V> parallelize(List<Pair<K, V>> pairs, int partitions) {
        return new Expected<>(slices(pairs, partitions), null, EnumSet.allOf(Fact.class));
    }

    private static <T> List<List<T>> slices(List<T> all, int count) {
        return IntStream.range(0, count)
                .mapToObj(slice -> all.subList(all.size() * slice / count, all.size() * (slice + 1) / count))
                .toList();
    }

    static <T> List<T> flatten(List<List<T>> lists) {
        return lists.stream().flatMap(List::stream).toList();
    }

    List<Pair<K, V>> pairs() {
        return flatten(partitions);
    }

    List<K> keys() {
        return pairs().stream().map(Pair::key).toList();
    }

    List<V> values() {
        return pairs().stream().map(Pair::value).toList();
    }

    boolean knows(Fact... all) {
        return facts.containsAll(List.of(all));
    }

    Expected<K, V> needing(Fact... all) {
        Undefined.unless(knows(all));
        return this;
    }

    Expected<K, V> forgetting(Fact... some) {
        return new Expected<>(
                partitions,
                partitioner,
                facts(fact -> knows(fact) && !List.of(some).contains(fact)));
    }

    private static Set<Fact> facts(Predicate<Fact> isKnown) {
        return Stream.of(Fact.values()).filter(isKnown).collect(Collectors.toSet());
    }

    /// With keys that may have changed, and so no partitioner.
    <L, W> Expected<L, W> mapPartitions(BiFunction<Integer, List<Pair<K, V>>, Stream<Pair<L, W>>> function) {
        return new Expected<>(
                IntStream.range(0, partitions.size())
                        .mapToObj(index ->
                                function.apply(index, partitions.get(index)).toList())
                        .toList(),
                null,
                facts(fact -> fact == PARTITIONER || knows(fact == KEY_ORDER ? ORDER : fact)));
    }

    <L, W> Expected<L, W> flatMap(BiFunction<K, V, Stream<Pair<L, W>>> function) {
        return mapPartitions((_, pairs) -> pairs.stream().flatMap(pair -> function.apply(pair.key(), pair.value())));
    }

    <L, W> Expected<L, W> map(BiFunction<K, V, Pair<L, W>> function) {
        return flatMap((key, value) -> Stream.of(function.apply(key, value)));
    }

    <W> Expected<K, W> flatMapValues(BiFunction<K, V, Stream<W>> function) {
        Expected<K, W> mapped =
                flatMap((key, value) -> function.apply(key, value).map(next -> Pair.of(key, next)));
        return new Expected<>(mapped.partitions, partitioner, facts);
    }

    <W> Expected<K, W> mapValues(Function<V, W> function) {
        return flatMapValues((_, value) -> Stream.of(function.apply(value)));
    }

    Expected<K, V> filter(BiPredicate<K, V> predicate) {
        return flatMapValues((key, value) -> predicate.test(key, value) ? Stream.of(value) : Stream.empty());
    }

    Expected<K, V> withoutPartitioner() {
        return new Expected<>(partitions, null, facts(fact -> fact == PARTITIONER || knows(fact)));
    }

    Expected<K, V> union(Expected<K, V> other) {
        Set<Fact> shared = facts(fact -> knows(fact) && other.knows(fact));
        boolean mayAlign = partitioner != null && other.partitioner != null;
        if (!shared.contains(PARTITIONER) || (mayAlign && !shared.contains(COUNT))) {
            return new Expected<>(flatten(List.of(partitions, other.partitions)), null, Set.of());
        }
        if (mayAlign && partitioner.equals(other.partitioner)) {
            return new Expected<>(
                            sideBySide(other, List::of).stream()
                                    .map(Expected::flatten)
                                    .toList(),
                            partitioner,
                            shared)
                    .forgetting(shared.contains(PLACEMENT) ? new Fact[0] : new Fact[] {ORDER, KEY_ORDER});
        }
        return new Expected<>(flatten(List.of(partitions, other.partitions)), null, shared);
    }

    private <R> List<R> sideBySide(Expected<K, V> other, BiFunction<List<Pair<K, V>>, List<Pair<K, V>>, R> function) {
        return IntStream.range(0, partitions.size())
                .mapToObj(index -> function.apply(partitions.get(index), other.partitions.get(index)))
                .toList();
    }

    Expected<K, V> cartesian(Expected<K, V> other, BinaryOperator<V> mix) {
        List<List<Pair<K, V>>> product = new ArrayList<>();
        for (var lefts : partitions) {
            for (var rights : other.partitions) {
                product.add(lefts.stream()
                        .flatMap(left -> rights.stream()
                                .map(right -> Pair.of(left.key(), mix.apply(left.value(), right.value()))))
                        .toList());
            }
        }
        Predicate<Fact> both = fact -> knows(fact) && other.knows(fact);
        return new Expected<>(product, null, facts(fact -> switch (fact) {
            case PARTITIONER -> true;
            case ORDER, KEY_ORDER -> both.test(ORDER) && both.test(PLACEMENT);
            default -> both.test(fact);
        }));
    }

    Expected<K, V> coalesce(int most) {
        return new Expected<>(
                slices(partitions, Math.min(most, partitions.size())).stream()
                        .map(Expected::flatten)
                        .toList(),
                null,
                facts(fact -> fact == PARTITIONER || (knows(fact) && (fact == COUNT || knows(NO_LOCATIONS)))));
    }

    Expected<K, V> repartition(int count) {
        return new Expected<>(slices(pairs(), count), null, Set.of(PARTITIONER, COUNT));
    }

    /// A hash into as many partitions as there are.
    Target<K> sameCount(Kind<K> keys) {
        return new Target<>(knows(COUNT) ? Way.HASH : Way.RANGE, partitions.size(), keys);
    }

    /// The partitioner that an operator on some inputs ends up with.
    private static <K> Target<K> resolve(Target<K> target, List<? extends Expected<K, ?>> inputs) {
        if (target.way() != Way.DEFAULT) {
            return target.explicit();
        }
        if (!inputs.stream().allMatch(input -> input.knows(PARTITIONER, COUNT))) {
            return target.by(Way.RANGE);
        }
        int most = inputs.stream()
                .mapToInt(input -> input.partitions().size())
                .max()
                .orElseThrow();
        return inputs.stream()
                .map(Expected::partitioner)
                .filter(Objects::nonNull)
                .reduce((first, next) -> next.partitions() > first.partitions() ? next : first)
                .filter(largest -> Math.log10(most) - Math.log10(largest.partitions()) < 1)
                .orElse(new Target<>(Way.HASH, most, target.keys()));
    }

    private static <K, V> Expected<K, V> place(List<Pair<K, V>> pairs, Target<K> target) {
        List<List<Pair<K, V>>> placed = Stream.<List<Pair<K, V>>>generate(ArrayList::new)
                .limit(target.partitions())
                .toList();
        pairs.forEach(pair -> placed.get(target.partitionOf(pair.key())).add(pair));
        boolean isDefined = target.way() == Way.USER || pairs.stream().noneMatch(pair -> pair.key() instanceof Record);
        return new Expected<>(
                placed,
                target,
                target.way() == Way.RANGE
                        ? Set.of(PARTITIONER)
                        : isDefined ? Set.of(PARTITIONER, COUNT, PLACEMENT) : Set.of(PARTITIONER, COUNT));
    }

    Expected<K, V> partitionBy(Target<K> target) {
        return place(pairs(), resolve(target, List.of(this)));
    }

    /// Each key with its values in each input.
    static <K, V> Expected<K, List<List<V>>> cogroup(List<Expected<K, V>> inputs, Target<K> target) {
        Map<K, List<List<V>>> groups = new LinkedHashMap<>();
        for (int input = 0; input < inputs.size(); input++) {
            for (Pair<K, V> pair : inputs.get(input).pairs()) {
                groups.computeIfAbsent(
                                pair.key(),
                                _ -> Stream.<List<V>>generate(ArrayList::new)
                                        .limit(inputs.size())
                                        .toList())
                        .get(input)
                        .add(pair.value());
            }
        }
        return place(pairsOf(groups), resolve(target, inputs));
    }

    private static <K, V> List<Pair<K, V>> pairsOf(Map<K, V> map) {
        return map.entrySet().stream()
                .map(entry -> Pair.of(entry.getKey(), entry.getValue()))
                .toList();
    }

    Expected<K, List<V>> groupByKey(Target<K> target) {
        return cogroup(List.of(this), target).mapValues(List::getFirst);
    }

    /// Sums up a key's values in each partition, and then merges those totals.
    <C> Expected<K, C> combineByKey(Function<List<V>, C> total, BinaryOperator<C> merge, Target<K> target) {
        Target<K> resolved = resolve(target, List.of(this));
        return this.<K, C>mapPartitions(
                        (_, pairs) -> parallelize(pairs, 1).groupByKey(resolved).mapValues(total).pairs().stream())
                .groupByKey(resolved)
                .mapValues(totals -> reduce(totals, merge));
    }

    /// Unlike a stream's, it can give null.
    static <T> T reduce(List<T> elements, BinaryOperator<T> merge) {
        Undefined.unless(!elements.isEmpty());
        return elements.stream().skip(1).reduce(elements.getFirst(), merge);
    }

    Expected<K, V> sortByKey(Comparator<K> order, Target<K> target) {
        return new Expected<>(List.of(pairs()), target.by(Way.RANGE), Set.of(PARTITIONER)).sorted(order);
    }

    Expected<K, V> sortWithinPartitions(Comparator<K> order) {
        return knows(PLACEMENT) ? sorted(order) : this;
    }

    /// The order of a key's values is not defined, unless they are all the same.
    private Expected<K, V> sorted(Comparator<K> order) {
        boolean hasTies = new HashSet<>(keys()).size() < new HashSet<>(pairs()).size();
        Expected<K, V> sorted =
                mapPartitions((_, pairs) -> pairs.stream().sorted(Comparator.comparing(Pair::key, order)));
        return new Expected<>(
                sorted.partitions,
                partitioner,
                facts(fact -> knows(fact) || fact == KEY_ORDER || (fact == ORDER && !hasTies)));
    }

    /// How often each element occurs.
    static <T> Map<T, Long> multiset(List<T> elements) {
        Map<T, Long> counts = new HashMap<>();
        elements.forEach(element -> counts.merge(element, 1L, Long::sum));
        return counts;
    }

    /// Checks all that is defined about what an engine computed.
    void check(String engine, List<List<Pair<K, V>>> actual, boolean hasPartitioner) {
        List<Pair<K, V>> all = flatten(actual);
        assertThat(multiset(all)).as("%s: elements", engine).isEqualTo(multiset(pairs()));
        for (Fact fact : facts) {
            BiConsumer<Object, Object> same =
                    (found, due) -> assertThat(found).as("%s: %s", engine, fact).isEqualTo(due);
            switch (fact) {
                case PARTITIONER -> same.accept(hasPartitioner, partitioner != null);
                case COUNT -> same.accept(actual.size(), partitions.size());
                case PLACEMENT ->
                    same.accept(
                            actual.stream().map(Expected::multiset).toList(),
                            partitions.stream().map(Expected::multiset).toList());
                case ORDER -> same.accept(all, pairs());
                case KEY_ORDER -> same.accept(all.stream().map(Pair::key).toList(), keys());
                case NO_LOCATIONS -> {}
            }
        }
    }
}
