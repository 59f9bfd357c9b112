/// The steps of a pipeline. Each is an [Estimator], which holds its options and asks for statistics, and a [Transform],
/// which holds what was fitted and maps features to features. [StepType] lists them.
@NullMarked
package dev.colonnade.internal.ml.step;

import org.jspecify.annotations.NullMarked;
