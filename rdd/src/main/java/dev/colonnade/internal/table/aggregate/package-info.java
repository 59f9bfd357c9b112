/// A table's aggregates, on the operators that combine pairs by key.
///
/// ```
/// Functions    a call becomes a Recipe: the States that it needs, and how its result follows from them
/// Aggregation  computes each State once for each group, and then the results
///  ├ Numbers   sums, counts, extremes and moments: generated code, by Merge
///  ├ Sketched  bounded summaries on the heap, in the same pass: SketchGrouping
///  ├ Distinct  grouped by key and value first, and then by key
///  └ Rank      the values of each key are brought together: SelectRanks
/// ```
@NullMarked
package dev.colonnade.internal.table.aggregate;

import org.jspecify.annotations.NullMarked;
