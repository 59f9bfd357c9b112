/// Column expressions with SQL's meaning, and how they become the expressions that kernels run.
@NullMarked
package dev.colonnade.internal.table.term;

import org.jspecify.annotations.NullMarked;
