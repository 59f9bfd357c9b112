package dev.colonnade.internal.shape;

import dev.colonnade.internal.shape.Shape.Scalar;
import dev.colonnade.internal.shape.Shape.Struct;
import java.util.List;
import java.util.stream.Stream;

/// The part of a [Shape] that generated code puts together or takes apart, one element at a time: records and boxes
/// that are never null. Under it lies an array for each [Values], from left to right.
///
/// ```
/// Pair<String, Totals>     Composed(Pair)
///                           ├─ Values(Object)       array 0
///                           └─ Composed(Totals)
///                               ├─ Values(double)   array 1
///                               └─ Values(long)     array 2
/// ```
sealed interface Outline {

    /// @param type a primitive, or `Object` for values that are converted a batch at a time
    record Values(Class<?> type) implements Outline {
        static final Values OBJECTS = new Values(Object.class);
    }

    /// Strings in two arrays: a dictionary's entries, and each row's code.
    record Coded() implements Outline {}

    /// Boxes in two arrays: whether each is null, and the values of the others.
    record OrNull(Class<?> type) implements Outline {}

    /// A component that nobody sees, and that is zero or null.
    record Blank() implements Outline {}

    record Composed(Class<?> recordClass, List<Outline> components) implements Outline {}

    /// The outline of all the elements that a shape holds.
    static Outline of(Shape shape) {
        if (shape.nullable()) {
            return Values.OBJECTS;
        }
        return switch (shape) {
            case Scalar scalar -> valuesOf(scalar);
            case Struct struct
            when canCompose(struct) ->
                new Composed(
                        struct.javaClass(),
                        struct.fields().stream().map(Outline::of).toList());
            case Struct _ -> Values.OBJECTS;
        };
    }

    /// Where none is null.
    static Values valuesOf(Scalar scalar) {
        Class<?> unboxed = HiddenClasses.unboxed(scalar.javaClass());
        return unboxed.isPrimitive() ? new Values(unboxed) : Values.OBJECTS;
    }

    /// A constructor that only stores its arguments may be applied at any time, and any number of times.
    static boolean canCompose(Struct struct) {
        return struct.javaClass().isRecord()
                && Math.max(struct.fields().size(), struct.columnTypes().size()) <= RecordLoops.MAX_COMPILED_COMPONENTS
                && RecordType.of(struct.javaClass()).hasPlainConstructor();
    }

    /// This and all that lies under it, from left to right.
    default Stream<Outline> parts() {
        return this instanceof Composed composed
                ? Stream.concat(Stream.of(this), composed.components.stream().flatMap(Outline::parts))
                : Stream.of(this);
    }
}
