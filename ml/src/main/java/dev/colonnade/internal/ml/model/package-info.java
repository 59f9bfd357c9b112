/// Specs, how they are fitted, and the pipelines that result, in memory and as JSON.
@NullMarked
package dev.colonnade.internal.ml.model;

import org.jspecify.annotations.NullMarked;
