/// Where rows wait: the partitions of caches, the output of shuffles, and what operators set aside.
///
/// All of it is in chunks, which move to disk when the memory budget runs short. So an operator spills by keeping its
/// own state small and putting the rest here.
@NullMarked
package dev.colonnade.internal.block;

import org.jspecify.annotations.NullMarked;
