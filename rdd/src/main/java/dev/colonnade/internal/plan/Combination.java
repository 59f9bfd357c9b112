package dev.colonnade.internal.plan;

import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.group.Combiner;
import dev.colonnade.internal.kernels.group.Combining;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shuffle.Grouping;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// What folds the values of a key into one.
public sealed interface Combination extends Serializable {
    /// For plans.
    String describe();

    /// Whether values may cross a shuffle as they are, because they are totals already.
    boolean isOptional();

    /// After so many rows, the totals before a shuffle have to be passed on.
    default long maxRows() {
        return Long.MAX_VALUE;
    }

    /// A user's functions.
    sealed interface Lambdas extends Combination permits CombineFunction, FoldFunction {
        /// The method that they were given to.
        String name();

        /// Where the user wrote them.
        String location();

        Combining lift(Shape values);

        /// The total after a key's first value.
        ///
        /// @throws UserCodeException around whatever the functions throw, here and in [#next]
        @Nullable
        Object first(@Nullable Object value);

        @Nullable
        Object next(@Nullable Object total, @Nullable Object value);

        /// Lifts once for all the tasks of a stage.
        default Combining lift(Shape values, Task task) {
            return task.oncePerStage(List.of(this, values), Combining.class, () -> lift(values));
        }

        @Override
        default String describe() {
            return name() + " " + location();
        }

        /// A fold has to be applied, and once for each key if at all possible.
        @Override
        default boolean isOptional() {
            return this instanceof CombineFunction;
        }
    }

    /// The engine's own, for plain pairs whose keys hold no objects. It has no form that is called.
    non-sealed interface Builtin extends Combination {
        /// The shape of the totals.
        Shape shape();

        /// What does all the work, unless some of the totals are on the heap.
        Optional<Combiner> combiner();

        /// See [Grouping#of].
        Grouping grouping(Program pairs, int inputColumns, Task task);
    }
}
