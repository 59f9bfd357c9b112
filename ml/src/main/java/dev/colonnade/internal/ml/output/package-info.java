/// A pipeline applied: to a table, into another table or a file, and to single rows.
@NullMarked
package dev.colonnade.internal.ml.output;

import org.jspecify.annotations.NullMarked;
