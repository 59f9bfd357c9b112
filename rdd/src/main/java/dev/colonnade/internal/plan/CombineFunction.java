package dev.colonnade.internal.plan;

import dev.colonnade.function.Function2;
import dev.colonnade.internal.kernels.group.Combiner;
import dev.colonnade.internal.kernels.group.Combining;
import dev.colonnade.internal.lift.Lifter;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shuffle.Duplicates;
import org.jspecify.annotations.Nullable;

/// Combines two values into one of the same kind.
///
/// @param copiesFirst whether a total starts as a copy. The function may change its first argument, and an element of a
///     list or a cache has to stay as it is.
public record CombineFunction(
        String name, Function2<@Nullable Object, @Nullable Object, @Nullable Object> lambda, boolean copiesFirst)
        implements Combination.Lambdas {
    public CombineFunction(String name, Function2<?, ?, ?> lambda) {
        this(name, Untyped.of(lambda), true);
    }

    /// The same function, for values that nothing else refers to.
    public CombineFunction onOwnValues() {
        return new CombineFunction(name, lambda, false);
    }

    @Override
    public Combining lift(Shape values) {
        return Combiner.lift(lambda, values);
    }

    @Override
    public @Nullable Object first(@Nullable Object value) {
        return copiesFirst ? Duplicates.of(value) : value;
    }

    @Override
    public @Nullable Object next(@Nullable Object total, @Nullable Object value) {
        return UserCode.call(() -> lambda.call(total, value));
    }

    @Override
    public String location() {
        return Lifter.locate(lambda);
    }
}
