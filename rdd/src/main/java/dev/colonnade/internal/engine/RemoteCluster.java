package dev.colonnade.internal.engine;

import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;

/// Machines that run a context's tasks in place of this JVM.
public interface RemoteCluster {
    /// What the user has chosen for each of the cluster's JVMs. The rest is for the cluster to decide.
    record Choices(OptionalLong memoryLimit, Optional<Path> tempDir, int maxTaskAttempts) {}

    Cluster connect(Choices choices);

    /// How many tasks can run at once now.
    int parallelism();

    /// Where checkpoints go, unless the user says otherwise.
    Optional<String> checkpointFolder();
}
