package dev.colonnade.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.action.WriteCheckpoint;
import dev.colonnade.internal.block.BlockCatalog;
import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.block.Storage;
import dev.colonnade.internal.cache.LocalCheckpoint;
import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.graph.Walk;
import dev.colonnade.internal.io.Location;
import dev.colonnade.internal.io.objects.ObjectFiles;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.Source;
import dev.colonnade.internal.source.ObjectFileSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/// Saves the datasets that are due for it, and cuts their lineage.
///
/// That happens before the job that needs them, not after it as in Spark, so each is computed only once.
final class Checkpoints {
    interface Runner {
        <R> List<R> job(Request<R> request);
    }

    private final BlockCatalog blocks;
    private final Sweeper sweeper;
    private final @Nullable Location folder;
    private final Runner run;
    private final Set<PlanNode> beingSaved = new HashSet<>();

    Checkpoints(BlockCatalog blocks, Sweeper sweeper, @Nullable Location folder, Runner run) {
        this.blocks = blocks;
        this.sweeper = sweeper;
        this.folder = folder;
        this.run = run;
    }

    /// In files if the context has a folder for them.
    void request(PlanNode node) {
        if (node.checkpoint() != PlanNode.Checkpoint.DONE
                || node.origin() instanceof PlanNode.Origin.Compute(LocalCheckpoint _, var _)) {
            node.requestCheckpoint(folder != null ? PlanNode.Checkpoint.DUE_IN_FILES : PlanNode.Checkpoint.DUE_LOCALLY);
        }
    }

    void saveAllThatAreDue(PlanNode plan) {
        // Each is dropped once it is saved, so that the next one's cut can free it.
        Deque<PlanNode> due = new ArrayDeque<>(Lists.filter(
                Walk.inputsFirst(plan, PlanNode::parents),
                node -> node.checkpoint().isDue()));
        while (!due.isEmpty()) {
            save(due.remove());
        }
    }

    private void save(PlanNode node) {
        claim(node);
        try {
            switch (node.checkpoint()) {
                case DUE_LOCALLY -> node.cutTo(inBlocks(node));
                case DUE_IN_FILES -> node.cutTo(inFiles(node, requireNonNull(folder)));
                case NONE, DONE -> {}
            }
        } finally {
            release(node);
        }
    }

    /// Waits for another job that is saving the node, and can be cancelled meanwhile.
    private synchronized void claim(PlanNode node) {
        try {
            while (!beingSaved.add(node)) {
                wait();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The job's thread was interrupted");
        }
    }

    private synchronized void release(PlanNode node) {
        beingSaved.remove(node);
        notifyAll();
    }

    private Source inBlocks(PlanNode node) {
        BlockSet set = BlockSet.create();
        blocks.open(set, Storage.MEMORY_AND_DISK);
        try {
            run.job(Request.of(node, new WriteCheckpoint(set)));
        } catch (RuntimeException | Error e) {
            blocks.remove(set);
            throw e;
        }
        var saved =
                new LocalCheckpoint(set, node.partitions(), blocks.shape(set).orElse(null));
        sweeper.keepWith(saved, set);
        return saved;
    }

    private Source inFiles(PlanNode node, Location parent) {
        Location location = parent.resolve("checkpoint-" + UUID.randomUUID());
        Saves.objects(location, false, node.partitions(), action -> run.job(Request.of(node, action)));
        return new ObjectFileSource(Failures.explaining(() -> ObjectFiles.find(location, "*")), location.text());
    }
}
