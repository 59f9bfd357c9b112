/// Folders of part files that appear whole or not at all.
@NullMarked
package dev.colonnade.internal.io.output;

import org.jspecify.annotations.NullMarked;
