package dev.colonnade.internal.scheduler;

import dev.colonnade.internal.block.BlockCatalog;
import dev.colonnade.internal.block.BlockSet;
import java.util.ArrayList;
import java.util.List;

/// Runs jobs: first a stage for each shuffle that the result needs, parents first, then the result's stage.
public final class DagScheduler {
    private final StageRunner runner;
    private final BlockCatalog blocks;
    private final HeldShuffles shuffles;

    public DagScheduler(StageRunner runner, BlockCatalog blocks) {
        this.runner = runner;
        this.blocks = blocks;
        this.shuffles = new HeldShuffles(blocks);
    }

    /// The results of the partitions that the job asks for, in that order.
    ///
    /// @throws LostBlockException if a block is lost again and again
    public <R> List<R> run(Job<R> job) {
        var graph = new StageGraph(job.node(), this::isFullyCached, this::isWritten);
        runner.check(() -> job.laterStages(
                graph.shuffles().stream().filter(shuffle -> !isWritten(shuffle)).toList()));
        try (var run = new JobRun<>(job, runner, blocks, shuffles)) {
            graph.shuffles().forEach(run::hold);
            for (Dependency.Shuffle shuffle : graph.shuffles()) {
                run.write(shuffle);
                graph.lastReadBy(shuffle).forEach(run::release);
            }
            List<R> results = new ArrayList<>();
            for (var round = job.nextRound(results); round.isPresent(); round = job.nextRound(results)) {
                results.addAll(run.compute(round.get()));
            }
            if (!graph.shuffles().isEmpty()) {
                // The job may have filled a cache that now stands in front of a shuffle.
                run.keep(new StageGraph(job.node(), this::isFullyCached, _ -> true).shuffles());
            }
            return results;
        }
    }

    public boolean isFullyCached(Node node) {
        return node.cacheBlocks()
                .filter(cache -> isComplete(cache, node.partitions()))
                .isPresent();
    }

    private boolean isWritten(Dependency.Shuffle shuffle) {
        return isComplete(shuffle.output(), shuffle.parent().partitions());
    }

    public boolean isComplete(BlockSet set, int partitions) {
        for (int partition = 0; partition < partitions; partition++) {
            if (!blocks.contains(set.block(partition))) {
                return false;
            }
        }
        return true;
    }
}
