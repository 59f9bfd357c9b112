/// The operators that need more than one element at a time. Row steps, which do not, are fused between them.
@NullMarked
package dev.colonnade.internal.operator;

import org.jspecify.annotations.NullMarked;
