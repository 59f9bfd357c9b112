package dev.colonnade.internal.shuffle;

import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.shape.Rows;

/// Gives each row the code from which [Buckets] picks its bucket.
interface Router {
    FixedColumn route(Rows rows);
}
