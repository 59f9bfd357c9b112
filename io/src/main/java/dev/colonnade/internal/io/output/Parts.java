package dev.colonnade.internal.io.output;

import java.io.Serializable;

/// How tasks write the files of an [Output].
public interface Parts extends Serializable {
    /// Starts an attempt at the file `part-00000`, or whatever the number is, followed by `extension`.
    Part create(int partition, String extension);
}
