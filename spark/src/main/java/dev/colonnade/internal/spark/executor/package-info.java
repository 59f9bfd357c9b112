/// What runs on Spark's executors: each context's memory and blocks there, and the tasks that use them.
@NullMarked
package dev.colonnade.internal.spark.executor;

import org.jspecify.annotations.NullMarked;
