package dev.colonnade.oracle;

/// Something about a dataset, beyond which elements it has, that Spark defines.
enum Fact {
    /// Whether there is a partitioner.
    PARTITIONER,
    /// How many partitions there are.
    COUNT,
    /// Which elements each partition has.
    PLACEMENT,
    /// The sequence of all the elements.
    ORDER,
    /// The sequence of all the keys.
    KEY_ORDER,
    /// Nothing was shuffled or cached, so that `coalesce` has no locations to go by and joins neighbours.
    NO_LOCATIONS
}
