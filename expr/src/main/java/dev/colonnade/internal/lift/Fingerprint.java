package dev.colonnade.internal.lift;

import dev.colonnade.internal.expr.Bits;
import dev.colonnade.internal.shape.Shape;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Lambdas as values: each is its class and what it captured. That may be other lambdas and small immutable values, but
/// no object that could change, or that its owner would expect to be freed.
final class Fingerprint {
    private static final int MAX_STRING_LENGTH = 256;
    private static final int MAX_PARTS = 512;

    private final List<Object> parts = new ArrayList<>();
    private Class<?> home = Fingerprint.class;

    /// Stands before what the lambda captured, and differs from a captured class.
    private record LambdaOf(Class<?> type) {}

    /// @param purpose keeps apart the prints that are taken for different ends
    Fingerprint(Class<?> purpose) {
        parts.add(purpose);
    }

    /// Equal just if lifting cannot tell the inputs apart.
    List<Object> parts() {
        return parts;
    }

    /// One of the print's classes, whose loader keeps those of all the others alive anyway.
    Class<?> home() {
        return home;
    }

    /// Whether the value is immutable, small, and the same for all purposes as any that equals it.
    static boolean isPlain(Object value) {
        return value instanceof String text
                ? text.length() <= MAX_STRING_LENGTH
                : value instanceof Enum<?> || PureMethods.isValue(value.getClass());
    }

    /// Returns false if the inputs can have no print.
    boolean addAll(List<?> inputs) {
        for (Object input : inputs) {
            if (!add(input)) {
                return false;
            }
        }
        return true;
    }

    private boolean add(@Nullable Object input) {
        if (input != null && input.getClass().isHidden()) {
            return addLambda(input);
        }
        parts.add(input == null ? Optional.empty() : input);
        return switch (input) {
            case null -> true;
            case Shape shape -> admit(shape);
            case Class<?> type -> admit(type);
            case Enum<?> member -> admit(member.getDeclaringClass());
            // Their equals takes every NaN for the same.
            case Double _, Float _ -> parts.add(Bits.unbox(input));
            default -> isPlain(input);
        };
    }

    private boolean addLambda(Object lambda) {
        SerializedLambda form = Lambda.serializedForm(lambda);
        if (form == null || parts.size() > MAX_PARTS || !admit(lambda.getClass())) {
            return false;
        }
        parts.add(new LambdaOf(lambda.getClass()));
        for (int index = 0; index < form.getCapturedArgCount(); index++) {
            if (!add(form.getCapturedArg(index))) {
                return false;
            }
        }
        return true;
    }

    private boolean admit(Shape shape) {
        if (shape instanceof Shape.Struct struct) {
            for (Shape field : struct.fields()) {
                if (!admit(field)) {
                    return false;
                }
            }
        }
        return admit(shape.javaClass());
    }

    /// Returns false if neither this class's loader nor the home's descends from the other.
    private boolean admit(Class<?> type) {
        if (descends(type.getClassLoader(), home.getClassLoader())) {
            home = type;
            return true;
        }
        return descends(home.getClassLoader(), type.getClassLoader());
    }

    private static boolean descends(@Nullable ClassLoader loader, @Nullable ClassLoader ancestor) {
        while (loader != null && !loader.equals(ancestor)) {
            loader = loader.getParent();
        }
        return Objects.equals(loader, ancestor);
    }
}
