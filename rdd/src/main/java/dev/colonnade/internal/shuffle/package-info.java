/// Bringing rows together by key, within any memory limit.
///
/// ```
/// map task:     rows ─► (MapSide: combine) ─► ShuffleWriter ─► one block: runs of rows, each sorted by bucket
/// reduce task:  Pile: its buckets of every run, in map order ─► Slabs: a few buckets at a time ─► the operator
/// ```
///
/// The runs are chunks, which go to disk by themselves. A bucket that is too large for an operator is split again by
/// the same means, so aggregating, joining and sorting need no spilling code of their own.
@NullMarked
package dev.colonnade.internal.shuffle;

import org.jspecify.annotations.NullMarked;
