/// Batches on disk, in checksummed segments that can be read apart. The layout is private to one run of one JVM.
@NullMarked
package dev.colonnade.internal.spill;

import org.jspecify.annotations.NullMarked;
