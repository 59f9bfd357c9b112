package dev.colonnade.internal.io.output;

import dev.colonnade.internal.memory.Resource;

/// A folder or a file that a job is writing, as the driver sees it. Nothing shows at its path before [#commit], and
/// closing it without one removes all that was made. Every failure is an [OutputException].
public interface Output extends Resource {
    /// Starts a folder, creating its parents, and clears away what killed jobs left of the same one.
    ///
    /// @param replace whether something that is at `location` may give way, which it does only in [#commit]
    static Output folder(String location, boolean replace) {
        return LocalOutput.start(location, replace, new Disk());
    }

    /// The same for one file, which is the parts end to end in partition order. It never replaces a folder.
    static Output file(String location, boolean replace) {
        return LocalOutput.startFile(location, replace, new Disk());
    }

    Parts parts();

    /// Puts the committed parts at the path, durably and in one step.
    ///
    /// @param receipt the text of the `_SUCCESS` file beside them, which only a folder has
    void commit(String receipt);
}
