/// Products of tall, thin matrices whose columns are a batch's.
///
/// Both products copy a few hundred rows at a time into panels, less a centre, and leave the arithmetic to [Tiles].
@NullMarked
package dev.colonnade.internal.kernels.dense;

import org.jspecify.annotations.NullMarked;
