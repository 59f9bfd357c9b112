package dev.colonnade.internal.engine;

import dev.colonnade.internal.io.output.Output;
import dev.colonnade.internal.io.output.Parts;
import java.util.function.Consumer;

/// Writes a folder that appears all at once, or not at all.
public final class Saves {
    private Saves() {}

    /// @param job writes the parts
    public static void toFolder(String location, boolean replace, Consumer<Parts> job) {
        Failures.whileUsingFiles(() -> {
            try (Output output = Output.folder(location, replace)) {
                job.accept(output.parts());
                output.commit();
                return location;
            }
        });
    }
}
