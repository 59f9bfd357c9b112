/// What flows between the steps of a pipeline: named expressions of one row.
///
/// They are the expressions that kernels run, so a step is written once, and serves fitting, whole tables and single
/// rows.
@NullMarked
package dev.colonnade.internal.ml.feature;

import org.jspecify.annotations.NullMarked;
