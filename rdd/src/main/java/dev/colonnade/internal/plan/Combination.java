package dev.colonnade.internal.plan;

import dev.colonnade.internal.kernels.group.Combining;
import dev.colonnade.internal.shape.Shape;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The user's functions that fold the values of a key into one.
public sealed interface Combination extends Serializable permits CombineFunction, FoldFunction {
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
}
