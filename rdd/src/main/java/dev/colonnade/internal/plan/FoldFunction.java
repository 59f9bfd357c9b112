package dev.colonnade.internal.plan;

import dev.colonnade.function.Function;
import dev.colonnade.function.Function2;
import dev.colonnade.internal.kernels.group.Combiner;
import dev.colonnade.internal.kernels.group.Combining;
import dev.colonnade.internal.lift.EngineCode;
import dev.colonnade.internal.lift.Lifted;
import dev.colonnade.internal.lift.Lifter;
import dev.colonnade.internal.serial.Copies;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shuffle.Duplicates;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Folds values into a total of another kind. It is applied to each partition's values in order, and how often a total
/// is created can show in the result.
///
/// @param isMutable whether totals start from a zero value that holds objects
@EngineCode
public record FoldFunction(
        String name,
        Function<@Nullable Object, @Nullable Object> create,
        Function2<@Nullable Object, @Nullable Object, @Nullable Object> add,
        boolean isMutable)
        implements Combination.Lambdas {
    /// Starts each total from its own copy of `zero`.
    public static FoldFunction from(String name, @Nullable Object zero, Function2<?, ?, ?> function) {
        Function2<@Nullable Object, @Nullable Object, @Nullable Object> add = Untyped.of(function);
        if (Copies.isImmutable(zero)) {
            return new FoldFunction(name, value -> add.call(zero, value), add, false);
        }
        Supplier<@Nullable Object> zeros = Copies.of(zero);
        return new FoldFunction(name, value -> add.call(zeros.get(), value), add, true);
    }

    /// Why a fold whose total holds objects has to be called.
    public Combining withMutableTotal() {
        return new Combining.ByCalling(new Lifted.Fallback("has a zero value that holds objects", location()));
    }

    @Override
    public Combining lift(Shape values) {
        return isMutable ? withMutableTotal() : Combiner.folding(create, add, values);
    }

    /// A total that is the value itself is copied, since it may be changed next.
    @Override
    @SuppressWarnings("ReferenceEquality") // The question is whether it is the very object.
    public @Nullable Object first(@Nullable Object value) {
        Object total = UserCode.call(() -> create.call(value));
        return total == value ? Duplicates.of(value) : total;
    }

    @Override
    public @Nullable Object next(@Nullable Object total, @Nullable Object value) {
        return UserCode.call(() -> add.call(total, value));
    }

    @Override
    public String location() {
        return Lifter.locate(add);
    }
}
