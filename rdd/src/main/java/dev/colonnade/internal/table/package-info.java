/// Tables: a plan of relations with named columns, which is lowered onto the operators that datasets use.
@NullMarked
package dev.colonnade.internal.table;

import org.jspecify.annotations.NullMarked;
