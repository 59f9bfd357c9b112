package dev.colonnade.internal.io;

import dev.colonnade.internal.io.output.Output;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Where a context's files are. Only the driver uses it: tasks get the [Input]s and the parts that it hands out.
public interface FileSystem {
    /// The files of this machine.
    FileSystem LOCAL = new LocalFiles();

    /// What a location names, which need not exist. Wildcards mean nothing here.
    ///
    /// @throws InvalidPathException if it is no path of this file system
    Entry entry(String location) throws IOException;

    /// See [Output#folder] and [Output#file].
    Output output(String location, boolean replace, boolean isOneFile);

    /// A path, and whatever is at it.
    interface Entry {
        /// As messages name it. A child's starts with its parent's.
        String path();

        String absolutePath();

        /// The last part of the path.
        String name();

        boolean exists() throws IOException;

        boolean isFolder() throws IOException;

        /// Null at the top.
        @Nullable
        Entry parent();

        Entry child(String name);

        /// Everything in a folder, in any order.
        List<Entry> children() throws IOException;

        /// Whether going into this child of `folder` leads back to it, or to one above it.
        default boolean leadsBackTo(Entry folder) throws IOException {
            return false;
        }

        /// @throws InputException if it is no ordinary file
        Input input() throws IOException;
    }
}
