package dev.colonnade.internal.scheduler;

import dev.colonnade.internal.block.BlockCatalog;
import dev.colonnade.internal.block.BlockId;
import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.block.LostBlockException;
import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.memory.Resource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/// Runs the stages of one job to the end, whatever blocks are lost on the way.
///
/// A task that misses a shuffle block waits while just the missing map tasks run again. Those may miss blocks in turn,
/// back to the start of the lineage, so waiting stages are kept on a stack.
final class JobRun<R> implements Resource {
    /// A disk that damages the same block this often will not get better.
    private static final int MAX_LOSSES = 8;

    private final Job<R> job;
    private final StageRunner runner;
    private final BlockCatalog blocks;
    private final HeldShuffles shuffles;
    private final Set<Dependency.Shuffle> held = new HashSet<>();
    private final Set<Dependency.Shuffle> kept = new HashSet<>();

    private final Map<BlockId, Integer> losses = new HashMap<>();

    JobRun(Job<R> job, StageRunner runner, BlockCatalog blocks, HeldShuffles shuffles) {
        this.job = job;
        this.runner = runner;
        this.blocks = blocks;
        this.shuffles = shuffles;
    }

    /// Some tasks of a stage, and the results of those that have finished.
    private final class Work {
        final Job.Round<R> round;
        final SortedMap<Integer, R> results = new TreeMap<>();

        /// How often in a row it has run, lost data of its own, and finished no task.
        int fruitlessRuns;

        Work(Job.Round<R> round) {
            this.round = round;
        }

        List<LostBlockException> runTheRest() {
            List<Integer> tasks = new ArrayList<>();
            List<Integer> partitions = new ArrayList<>();
            for (int task = 0; task < round.partitions().size(); task++) {
                if (!results.containsKey(task)) {
                    tasks.add(task);
                    partitions.add(round.partitions().get(task));
                }
            }
            return runner.run(round.stage(), partitions, (result, index) -> {
                results.put(tasks.get(index), result);
                fruitlessRuns = 0;
                job.taskFinished(result);
            });
        }
    }

    void hold(Dependency.Shuffle shuffle) {
        if (held.add(shuffle)) {
            shuffles.hold(shuffle);
        }
    }

    void release(Dependency.Shuffle shuffle) {
        if (held.remove(shuffle)) {
            shuffles.release(shuffle, kept.contains(shuffle));
        }
    }

    /// Leaves these for later jobs.
    void keep(List<Dependency.Shuffle> readByResult) {
        kept.addAll(readByResult);
    }

    void write(Dependency.Shuffle shuffle) {
        missingMapTasks(shuffle).ifPresent(this::compute);
    }

    private Optional<Job.Round<R>> missingMapTasks(Dependency.Shuffle shuffle) {
        hold(shuffle);
        List<Integer> missing = Lists.indicesWhere(
                shuffle.parent().partitions(),
                partition -> !blocks.contains(shuffle.output().block(partition)));
        if (missing.isEmpty()) {
            return Optional.empty();
        }
        shuffles.dropIdle();
        return Optional.of(new Job.Round<>(job.mapStage(shuffle), missing));
    }

    List<R> compute(Job.Round<R> round) {
        var wanted = new Work(round);
        Deque<Work> waiting = new ArrayDeque<>(List.of(wanted));
        while (!waiting.isEmpty()) {
            Work work = waiting.element();
            List<LostBlockException> lost = work.runTheRest();
            if (lost.isEmpty()) {
                waiting.pop();
                continue;
            }
            noteOwnLosses(lost, work);
            for (BlockSet set : discard(lost)) {
                job.writerOf(set).flatMap(this::missingMapTasks).map(Work::new).ifPresent(waiting::push);
            }
        }
        return List.copyOf(wanted.results.values());
    }

    /// A task's own files are made anew when it runs again. If that has not helped, it read the damaged element from
    /// some block.
    private void noteOwnLosses(List<LostBlockException> lost, Work work) {
        List<LostBlockException> own =
                lost.stream().filter(loss -> loss.block().isEmpty()).toList();
        if (!own.isEmpty() && ++work.fruitlessRuns > MAX_LOSSES) {
            throw own.getFirst();
        }
        if (work.fruitlessRuns > 1 && own.stream().anyMatch(LostBlockException::isInsideElement)) {
            StageGraph.blocksBehind(job.node()).forEach(blocks::discard);
        }
    }

    /// Returns the sets that the blocks belonged to.
    private Set<BlockSet> discard(List<LostBlockException> lost) {
        Map<BlockId, LostBlockException> byBlock = new LinkedHashMap<>();
        lost.forEach(loss -> loss.block().ifPresent(id -> byBlock.putIfAbsent(id, loss)));
        Set<BlockSet> sets = new LinkedHashSet<>();
        byBlock.forEach((id, loss) -> {
            if (losses.merge(id, 1, Integer::sum) > MAX_LOSSES) {
                throw loss;
            }
            sets.add(id.set());
            // One that was merely absent may have been written by another job since.
            if (loss.getCause() != null) {
                blocks.discard(id);
            }
        });
        return sets;
    }

    @Override
    public void close() {
        List.copyOf(held).forEach(this::release);
    }
}
