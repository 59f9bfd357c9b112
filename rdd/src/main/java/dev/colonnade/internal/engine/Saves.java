package dev.colonnade.internal.engine;

import dev.colonnade.internal.action.Action;
import dev.colonnade.internal.action.SaveObjects;
import dev.colonnade.internal.action.SaveText;
import dev.colonnade.internal.io.objects.ObjectFiles;
import dev.colonnade.internal.io.output.Output;
import dev.colonnade.internal.io.output.Parts;
import java.util.function.Consumer;

/// Writes a folder that appears all at once, or not at all.
public final class Saves {
    private Saves() {}

    /// @param job runs the action on every partition
    public static void text(String location, boolean replace, Consumer<Action<Integer>> job) {
        toFolder(location, replace, "", parts -> job.accept(new SaveText(parts)));
    }

    public static void objects(String location, boolean replace, int partitions, Consumer<Action<Integer>> job) {
        toFolder(location, replace, ObjectFiles.receipt(partitions), parts -> job.accept(new SaveObjects(parts)));
    }

    private static void toFolder(String location, boolean replace, String receipt, Consumer<Parts> job) {
        Failures.whileUsingFiles(() -> {
            try (Output output = Output.folder(location, replace)) {
                job.accept(output.parts());
                output.commit(receipt);
                return location;
            }
        });
    }
}
