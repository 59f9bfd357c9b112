package dev.colonnade;

/// What saving does if its path exists.
public enum SaveMode {
    ERROR_IF_EXISTS,

    /// The old output stays whole until the new one is complete, and is then replaced in one step.
    OVERWRITE
}
