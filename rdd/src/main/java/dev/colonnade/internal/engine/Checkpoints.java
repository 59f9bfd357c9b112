package dev.colonnade.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.action.SaveObjects;
import dev.colonnade.internal.action.WriteCheckpoint;
import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.block.BlockStore;
import dev.colonnade.internal.block.Storage;
import dev.colonnade.internal.cache.LocalCheckpoint;
import dev.colonnade.internal.io.objects.ObjectFiles;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.Source;
import dev.colonnade.internal.plan.Walk;
import dev.colonnade.internal.source.ObjectFileSource;
import java.lang.ref.Cleaner;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Saves the datasets that are due for it, and cuts their lineage.
///
/// That happens before the job that needs them, not after it as in Spark, so each is computed only once.
final class Checkpoints {
    private static final Cleaner CLEANER = Cleaner.create();

    private final BlockStore blocks;
    private final @Nullable Path folder;
    private final Consumer<Request<?>> run;

    Checkpoints(BlockStore blocks, @Nullable Path folder, Consumer<Request<?>> run) {
        this.blocks = blocks;
        this.folder = folder;
        this.run = run;
    }

    /// In files if the context has a folder for them.
    void request(PlanNode node) {
        node.requestCheckpoint(folder != null ? PlanNode.Checkpoint.DUE_IN_FILES : PlanNode.Checkpoint.DUE_LOCALLY);
    }

    void saveAllThatAreDue(PlanNode plan) {
        // Each is dropped once it is saved, so that the next one's cut can free it.
        Deque<PlanNode> due = Walk.inputsFirst(plan, PlanNode::parents).stream()
                .filter(node -> node.checkpoint().isDue())
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!due.isEmpty()) {
            save(due.remove());
        }
    }

    private void save(PlanNode node) {
        synchronized (node) {
            switch (node.checkpoint()) {
                case DUE_LOCALLY -> node.cutTo(inBlocks(node));
                case DUE_IN_FILES -> node.cutTo(inFiles(node, requireNonNull(folder)));
                case NONE, DONE -> {}
            }
        }
    }

    private Source inBlocks(PlanNode node) {
        BlockSet set = BlockSet.create();
        BlockStore store = blocks;
        store.open(set, Storage.MEMORY_AND_DISK);
        try {
            run.accept(Request.of(node, new WriteCheckpoint(set)));
        } catch (RuntimeException | Error e) {
            store.remove(set);
            throw e;
        }
        var saved = new LocalCheckpoint(set, node.partitions(), store.shape(set).orElse(null));
        CLEANER.register(saved, () -> store.remove(set));
        return saved;
    }

    private Source inFiles(PlanNode node, Path parent) {
        String location = parent.toAbsolutePath()
                .resolve("checkpoint-" + UUID.randomUUID())
                .toString();
        Saves.toFolder(location, false, parts -> run.accept(Request.of(node, new SaveObjects(parts))));
        return new ObjectFileSource(Failures.whileUsingFiles(() -> ObjectFiles.find(location, "*")), location);
    }
}
