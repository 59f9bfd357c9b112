package dev.colonnade.internal.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.block.BlockId;
import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.block.BlockWriter;
import dev.colonnade.internal.block.LocalBlockStore;
import dev.colonnade.internal.block.LostBlockException;
import dev.colonnade.internal.block.Storage;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.spill.Disk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DagSchedulerTest {
    @AutoClose
    private final MemoryBudget memory = new MemoryBudget(1 << 20);

    @AutoClose
    private final LocalBlockStore blocks = new LocalBlockStore(memory, Disk.in(Path.of("unused")));

    @AutoClose
    private final LocalStageRunner runner = new LocalStageRunner(1, 1, memory, blocks);

    private final DagScheduler scheduler = new DagScheduler(runner, blocks);

    /// Each task that finished, with the shuffles that were stored when it started.
    private final List<String> log = new ArrayList<>();

    private final Map<String, Wide> shuffles = new TreeMap<>();
    private Consumer<String> beforeTask = _ -> {};

    private static final class Fake implements Node {
        private final String name;
        private final List<Dependency> dependencies;
        private int partitions = 1;
        private Optional<BlockSet> cache = Optional.empty();

        Fake(String name, Dependency... dependencies) {
            this.name = name;
            this.dependencies = List.of(dependencies);
        }

        @Override
        public int partitions() {
            return partitions;
        }

        @Override
        public List<Dependency> dependencies() {
            return dependencies;
        }

        @Override
        public Optional<BlockSet> cacheBlocks() {
            return cache;
        }
    }

    private record Narrow(Fake parent) implements Dependency.Narrow {}

    private record Wide(Fake parent, BlockSet output) implements Dependency.Shuffle {}

    private Wide wide(Fake parent) {
        return shuffles.computeIfAbsent(parent.name, _ -> new Wide(parent, BlockSet.create()));
    }

    private List<String> run(Fake node) {
        return scheduler.run(new Job<>() {
            @Override
            public Node node() {
                return node;
            }

            @Override
            public Stage<String> mapStage(Dependency.Shuffle shuffle) {
                return task -> {
                    String name = compute(((Wide) shuffle).parent(), task.partition());
                    store(shuffle.output().block(task.partition()));
                    return name;
                };
            }

            @Override
            public Optional<Dependency.Shuffle> writerOf(BlockSet set) {
                return shuffles.values().stream()
                        .filter(shuffle -> shuffle.output().equals(set))
                        .findAny()
                        .map(shuffle -> shuffle);
            }

            @Override
            public void taskFinished(String result) {}

            @Override
            public Optional<Round<String>> nextRound(List<String> results) {
                return Optional.of(new Round<>(
                                task -> compute(node, task.partition()),
                                IntStream.range(0, node.partitions).boxed().toList()))
                        .filter(_ -> results.isEmpty());
            }
        });
    }

    /// Reads the node's own shuffles, unless it is cached.
    private String compute(Fake node, int partition) {
        String task = node.name + (node.partitions > 1 ? partition : "");
        beforeTask.accept(task);
        for (Dependency dependency : scheduler.isFullyCached(node) ? List.<Dependency>of() : node.dependencies) {
            for (int map = 0; dependency instanceof Wide wide && map < wide.parent().partitions; map++) {
                if (!blocks.contains(wide.output().block(map))) {
                    throw new LostBlockException(wide.output().block(map), "missing");
                }
            }
        }
        log.add(task + stored());
        return task;
    }

    private List<String> stored() {
        return shuffles.keySet().stream()
                .filter(name -> blocks.contains(shuffles.get(name).output().block(0)))
                .toList();
    }

    private void store(BlockId id) {
        try (BlockWriter writer = blocks.write(id)) {
            writer.finish().close();
        }
    }

    private BlockId cache(Fake node) {
        BlockSet set = BlockSet.create();
        blocks.open(set, Storage.MEMORY);
        node.cache = Optional.of(set);
        return set.block(0);
    }

    private void onceBefore(String task, Runnable action) {
        beforeTask = starting -> {
            if (starting.equals(task)) {
                beforeTask = _ -> {};
                action.run();
            }
        };
    }

    private Fake chain() {
        return new Fake("c", wide(new Fake("b", wide(new Fake("a")))));
    }

    @Test
    void aDiamondRunsEachStageOnceAndFreesEachShuffleAfterItsLastReader() {
        Wide top = wide(new Fake("top"));
        var bottom = new Fake("bottom", wide(new Fake("left", top)), wide(new Fake("right", top)));
        assertThat(run(bottom)).containsExactly("bottom");
        assertThat(log).containsExactly("top[]", "left[top]", "right[left, top]", "bottom[left, right]");
    }

    @Test
    void aShuffleThatTheResultAlsoReadsIsKept() {
        Wide top = wide(new Fake("top"));
        run(new Fake("end", wide(new Fake("side", top)), top));
        assertThat(log).containsExactly("top[]", "side[top]", "end[side, top]");
    }

    @Test
    void narrowDiamondsAreWalkedOnceWithoutRecursion() {
        var node = new Fake("n", wide(new Fake("top")));
        for (int level = 0; level < 50_000; level++) {
            node = new Fake("n", new Narrow(node), new Narrow(node));
        }
        run(node);
        assertThat(log).containsExactly("top[]", "n[top]");
    }

    @Test
    void theLastShuffleServesLaterJobsUntilAnotherIsWritten() {
        Fake node = chain();
        run(node);
        run(new Fake("unrelated"));
        run(node);
        run(new Fake("d", wide(node)));
        run(new Fake("y", wide(new Fake("x"))));
        assertThat(log).containsExactly("a[]", "b[a]", "c[b]", "unrelated[b]", "c[b]", "c[b]", "d[c]", "x[]", "y[x]");
    }

    @Test
    void theShuffleOfAnUnreachableDatasetIsFreed() throws InterruptedException {
        run(chain());
        BlockId block = shuffles.get("b").output().block(0);
        shuffles.clear();
        for (int tries = 0; tries < 1_000 && blocks.contains(block); tries++) {
            System.gc();
            Thread.sleep(10);
        }
        assertThat(blocks.contains(block)).isFalse();
    }

    @Test
    void aCompleteCacheFreesTheShuffleBehindItAndSkipsItsStages() {
        Fake node = chain();
        BlockId cache = cache(node);
        onceBefore("c", () -> store(cache));
        run(node);
        run(node);
        assertThat(log).containsExactly("a[]", "b[a]", "c[b]", "c[]");
    }

    @Test
    void skippedStagesRunAfterAllIfTheCacheGoesMeanwhile() {
        Fake node = chain();
        BlockId cache = cache(node);
        store(cache);
        onceBefore("c", () -> blocks.discard(cache));
        assertThat(run(node)).containsExactly("c");
        assertThat(log).containsExactly("a[]", "b[a]", "c[a, b]");
    }

    @Test
    void aLostBlockRunsOnlyItsOwnMapTaskAndTheTasksThatMissedIt() {
        var map = new Fake("m");
        var reduce = new Fake("r", wide(map));
        map.partitions = 3;
        reduce.partitions = 3;
        onceBefore("r1", () -> blocks.discard(wide(map).output().block(2)));
        assertThat(run(reduce)).containsExactly("r0", "r1", "r2");
        assertThat(log).map(entry -> entry.substring(0, 2)).containsExactly("m0", "m1", "m2", "r0", "m2", "r1", "r2");
    }

    @Test
    void aBlockThatIsAlwaysLostEndsTheJob() {
        Fake node = chain();
        beforeTask = _ -> blocks.discard(shuffles.get("b").output().block(0));
        assertThatThrownBy(() -> run(node)).isInstanceOf(LostBlockException.class);
        assertThat(stored()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"b", "c"})
    void aFailureEndsTheJobAndFreesItsShuffles(String failing) {
        var failure = new IllegalStateException();
        onceBefore(failing, () -> {
            throw failure;
        });
        assertThatThrownBy(() -> run(chain()))
                .isInstanceOf(TaskFailedException.class)
                .hasCause(failure);
        assertThat(log).contains("a[]").noneMatch(entry -> entry.startsWith("c"));
        assertThat(stored()).isEmpty();
    }
}
