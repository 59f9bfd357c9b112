/// What runs on Spark's driver.
///
/// ```
/// a stage that writes a shuffle or a checkpoint ─► MapRdd ─► ShuffleDependency, kept in the Directory
/// any other stage ─────────────────────────────► ResultRdd, which depends on the shuffles that it reads
/// ```
///
/// So Spark knows the whole lineage, and makes again whatever an executor takes with it.
@NullMarked
package dev.colonnade.internal.spark.driver;

import org.jspecify.annotations.NullMarked;
