package dev.colonnade.internal.scheduler;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.block.BlockId;
import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.graph.Walk;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/// The shuffles that computing a node takes. Lineages can be thousands of steps long, so nothing here recurses.
public final class StageGraph {
    private final Predicate<Node> isAvailable;
    private final Map<Dependency.Shuffle, List<Dependency.Shuffle>> inputs = new HashMap<>();
    private final List<Dependency.Shuffle> ordered;
    private final Map<Dependency.Shuffle, Dependency.Shuffle> lastReader = new HashMap<>();

    /// @param isAvailable accepts the nodes that need not be computed, and whose parents are therefore left out
    /// @param isWritten likewise for shuffles
    public StageGraph(Node result, Predicate<Node> isAvailable, Predicate<Dependency.Shuffle> isWritten) {
        this.isAvailable = isAvailable;
        List<Dependency.Shuffle> readByResult = readByStageOf(result);
        ordered = Walk.inputsFirstOfAll(readByResult, shuffle -> {
            List<Dependency.Shuffle> read = isWritten.test(shuffle) ? List.of() : readByStageOf(shuffle.parent());
            inputs.put(shuffle, read);
            return read;
        });
        ordered.forEach(reader -> requireNonNull(inputs.get(reader)).forEach(read -> lastReader.put(read, reader)));
        readByResult.forEach(lastReader::remove);
    }

    /// The shuffles that are reached from `last` through narrow dependencies alone.
    private List<Dependency.Shuffle> readByStageOf(Node last) {
        List<Dependency.Shuffle> shuffles = new ArrayList<>();
        Set<Node> seen = new HashSet<>();
        Deque<Node> pending = new ArrayDeque<>(List.of(last));
        while (!pending.isEmpty()) {
            Node node = pending.remove();
            if (!seen.add(node) || isAvailable.test(node)) {
                continue;
            }
            for (Dependency dependency : node.dependencies()) {
                switch (dependency) {
                    case Dependency.Narrow narrow -> pending.add(narrow.parent());
                    case Dependency.Shuffle shuffle -> shuffles.add(shuffle);
                }
            }
        }
        return shuffles;
    }

    /// The blocks of every cache and shuffle in a node's lineage.
    static List<BlockId> blocksBehind(Node last) {
        List<BlockId> blocks = new ArrayList<>();
        Set<Node> seen = new HashSet<>(List.of(last));
        Deque<Node> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            Node node = pending.remove();
            node.cacheBlocks().ifPresent(cache -> blocks.addAll(cache.blocks(node.partitions())));
            for (Dependency dependency : node.dependencies()) {
                if (dependency instanceof Dependency.Shuffle shuffle) {
                    blocks.addAll(shuffle.output().blocks(shuffle.parent().partitions()));
                }
                if (seen.add(dependency.parent())) {
                    pending.add(dependency.parent());
                }
            }
        }
        return blocks;
    }

    /// Each comes after those that its stage reads.
    public List<Dependency.Shuffle> shuffles() {
        return List.copyOf(ordered);
    }

    /// The shuffles that no stage needs once the stage that writes `shuffle` has run.
    List<Dependency.Shuffle> lastReadBy(Dependency.Shuffle shuffle) {
        return Lists.filter(requireNonNull(inputs.get(shuffle)), read -> shuffle.equals(lastReader.get(read)));
    }
}
