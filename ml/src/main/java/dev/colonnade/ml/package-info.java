/// Feature pipelines: a [FeatureSpec] is fitted to a [FeatureModel], which is applied to tables and to single rows.
@NullMarked
package dev.colonnade.ml;

import org.jspecify.annotations.NullMarked;
