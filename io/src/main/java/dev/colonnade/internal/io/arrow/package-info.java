/// Arrow's IPC files and streams. Messages are taken apart here rather than by Arrow's readers, which load every
/// column and cannot start in the middle of a stream.
@NullMarked
package dev.colonnade.internal.io.arrow;

import org.jspecify.annotations.NullMarked;
