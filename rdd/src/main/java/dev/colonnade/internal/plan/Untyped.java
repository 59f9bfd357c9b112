package dev.colonnade.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.colonnade.function.Function;
import dev.colonnade.function.Function2;
import org.jspecify.annotations.Nullable;

/// Drops and restores element types. The public classes have checked them, and plans do not track them.
@SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
public final class Untyped {
    private Untyped() {}

    public static <T extends @Nullable Object, R extends @Nullable Object>
            Function<@Nullable Object, @Nullable Object> of(Function<T, R> function) {
        return (Function<@Nullable Object, @Nullable Object>) requireNonNull(function);
    }

    public static Function2<@Nullable Object, @Nullable Object, @Nullable Object> of(Function2<?, ?, ?> function) {
        return (Function2<@Nullable Object, @Nullable Object, @Nullable Object>) requireNonNull(function);
    }

    /// An element, or a container of elements, with its type again.
    public static <T extends @Nullable Object> T cast(@Nullable Object value) {
        return (T) value;
    }
}
