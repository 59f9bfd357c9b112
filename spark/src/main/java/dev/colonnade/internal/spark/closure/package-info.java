/// Takes a stage to the executors with all that its functions depend on, and brings values back.
@NullMarked
package dev.colonnade.internal.spark.closure;

import org.jspecify.annotations.NullMarked;
