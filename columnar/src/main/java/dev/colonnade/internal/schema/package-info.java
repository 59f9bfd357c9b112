/// The names and SQL types of a table's columns, which are known only at run time.
@NullMarked
package dev.colonnade.internal.schema;

import org.jspecify.annotations.NullMarked;
