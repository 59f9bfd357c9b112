/// Collections that the JDK lacks.
@NullMarked
package dev.colonnade.internal.collect;

import org.jspecify.annotations.NullMarked;
