package dev.colonnade.internal.plan;

import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.text.Format;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Gives a task its own copy of each `Format` and `Calendar` that a lambda captures.
///
/// Spark copies all that a function captures for each task, so jobs written for it use these freely. Shared between
/// threads, they give wrong results without any error. Anything else stays shared, since a function may mean to change
/// it.
public final class OwnCaptures {
    private static final ClassValue<Optional<Method>> DESCRIBERS = new ClassValue<>() {
        @Override
        protected Optional<Method> computeValue(Class<?> type) {
            return Stream.of(type.getDeclaredMethods())
                    .filter(method ->
                            type.isHidden() && method.getName().equals("writeReplace") && method.trySetAccessible())
                    .findFirst();
        }
    };

    private OwnCaptures() {}

    /// The value itself, unless it is one of those or a lambda that leads to one.
    public static <T extends @Nullable Object> T of(T value) {
        return Untyped.cast(
                switch (value) {
                    case null -> null;
                    case Format format -> format.clone();
                    case Calendar calendar -> calendar.clone();
                    default ->
                        DESCRIBERS
                                .get(value.getClass())
                                .map(describer -> ofLambda(value, describer))
                                .orElse(value);
                });
    }

    @SuppressWarnings("ReferenceEquality") // A copy is equal to its original.
    private static Object ofLambda(Object lambda, Method describer) {
        try {
            var form = (SerializedLambda) describer.invoke(lambda);
            Object[] captured = new Object[form.getCapturedArgCount()];
            Arrays.setAll(captured, index -> of(form.getCapturedArg(index)));
            return IntStream.range(0, captured.length).allMatch(index -> captured[index] == form.getCapturedArg(index))
                    ? lambda
                    : rebuild(form, captured, lambda.getClass().getClassLoader());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("A serializable lambda cannot be made again", e);
        }
    }

    private static Object rebuild(SerializedLambda form, Object[] captured, ClassLoader loader)
            throws ReflectiveOperationException {
        Class<?> home = Class.forName(form.getCapturingClass().replace('/', '.'), false, loader);
        Method factory = home.getDeclaredMethod("$deserializeLambda$", SerializedLambda.class);
        factory.setAccessible(true);
        return factory.invoke(
                null,
                new SerializedLambda(
                        home,
                        form.getFunctionalInterfaceClass(),
                        form.getFunctionalInterfaceMethodName(),
                        form.getFunctionalInterfaceMethodSignature(),
                        form.getImplMethodKind(),
                        form.getImplClass(),
                        form.getImplMethodName(),
                        form.getImplMethodSignature(),
                        form.getInstantiatedMethodType(),
                        captured));
    }
}
