/// Colonnade on an Apache Spark cluster. Start at [dev.colonnade.spark.SparkColonnade].
@NullMarked
package dev.colonnade.spark;

import org.jspecify.annotations.NullMarked;
