package dev.colonnade.internal.lift;

import dev.colonnade.internal.lift.Symbol.Closure;
import java.io.Serializable;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What a lambda or method reference calls.
///
/// @param kind how it calls `target`, as one of [MethodHandleInfo]'s constants
/// @param type the interface's method, with its type variables filled in
record Lambda(Executable target, int kind, MethodType type) {
    /// What is the same for every instance of a lambda's class.
    private static final class Site {
        private final @Nullable Method writeReplace;
        private volatile @Nullable Lambda lambda;

        Site(Class<?> lambdaClass) {
            writeReplace = Stream.of(lambdaClass.getDeclaredMethods())
                    .filter(method -> method.getName().equals("writeReplace") && method.trySetAccessible())
                    .findFirst()
                    .orElse(null);
        }
    }

    private static final ClassValue<Site> SITES = new ClassValue<>() {
        @Override
        protected Site computeValue(Class<?> lambdaClass) {
            return new Site(lambdaClass);
        }
    };

    /// Takes apart a lambda, or an object of a class that implements a functional interface.
    static Closure closure(Object function) {
        Class<?> type = function.getClass();
        if (!type.isHidden()) {
            return new Closure(type, implementedBy(type), List.of(Captures.parameter(function, type)));
        }
        Site site = SITES.get(type);
        SerializedLambda form = serializedForm(function);
        if (form == null) {
            throw new Obstacle(
                    "calls a lambda that is not Serializable or belongs to the JDK, so its code cannot be found");
        }
        Lambda lambda = site.lambda;
        if (lambda == null) {
            lambda = link(type, form);
            site.lambda = lambda;
        }
        List<Class<?>> types = Linker.argumentTypes(lambda.target());
        List<Symbol> captured = new ArrayList<>();
        for (int index = 0; index < form.getCapturedArgCount(); index++) {
            captured.add(Captures.parameter(form.getCapturedArg(index), types.get(index)));
        }
        return new Closure(type, lambda, captured);
    }

    /// For an object of a hidden class. Null if it is not a serializable lambda.
    static @Nullable SerializedLambda serializedForm(Object function) {
        Method writeReplace = SITES.get(function.getClass()).writeReplace;
        try {
            return writeReplace == null ? null : (SerializedLambda) writeReplace.invoke(function);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("A serializable lambda did not describe itself", e);
        }
    }

    private static Lambda link(Class<?> home, SerializedLambda form) {
        Linker linker = Linker.of(home);
        String name = form.getImplClass();
        Class<?> owner = linker.methodType(name.startsWith("[") ? "()" + name : "()L" + name + ";")
                .returnType();
        Executable target = linker.method(owner, form.getImplMethodName(), form.getImplMethodSignature());
        return new Lambda(target, form.getImplMethodKind(), linker.methodType(form.getInstantiatedMethodType()));
    }

    /// The one abstract method of the class's serializable interfaces, as the class declares it.
    private static Lambda implementedBy(Class<?> type) {
        List<Method> candidates = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(owner -> Stream.of(owner.getInterfaces()))
                .filter(Serializable.class::isAssignableFrom)
                .flatMap(contract -> Stream.of(contract.getMethods()))
                .filter(Linker::isFunctional)
                .map(method -> Linker.override(type, method))
                .distinct()
                .toList();
        if (candidates.size() != 1) {
            throw new Obstacle("is an object that does not implement exactly one function");
        }
        Method target = unbridged(candidates.getFirst());
        return new Lambda(
                target,
                MethodHandleInfo.REF_invokeVirtual,
                MethodType.methodType(target.getReturnType(), target.getParameterTypes()));
    }

    /// The method that a bridge forwards to, which has the types and source lines that were written.
    private static Method unbridged(Method method) {
        return method.isBridge()
                ? (Method) ClassCode.of(method).flatMap(Code::firstCall).orElse(method)
                : method;
    }

    /// @param arguments primitives where [#type] has them
    Symbol apply(Execution run, List<Symbol> captured, List<Symbol> arguments) {
        List<Class<?>> parameters = Linker.argumentTypes(target);
        List<Symbol> passed = new ArrayList<>(captured);
        for (int index = 0; index < arguments.size(); index++) {
            Class<?> declared = type.parameterType(index);
            Symbol argument =
                    declared.isPrimitive() ? arguments.get(index) : Casts.cast(run, arguments.get(index), declared);
            passed.add(Casts.adapt(run, argument, declared, parameters.get(passed.size())));
        }
        if (target instanceof Constructor<?> constructor) {
            return Construction.create(run, constructor, passed);
        }
        var method = (Method) target;
        boolean virtual = kind == MethodHandleInfo.REF_invokeVirtual || kind == MethodHandleInfo.REF_invokeInterface;
        Symbol result = virtual ? Calls.virtual(run, method, passed) : Calls.direct(run, method, passed);
        // The interface's method returns the erased type, so a reference is not checked.
        return Casts.adapt(
                run,
                result,
                method.getReturnType(),
                type.returnType().isPrimitive() ? type.returnType() : Object.class);
    }

    /// Such as "Job.java:31" or "Long::sum".
    ///
    /// @param isLambda whether this came from a lambda or method reference, rather than an object of an ordinary
    ///     class
    String location(boolean isLambda) {
        String name = target.getDeclaringClass().getSimpleName() + "::"
                + (target instanceof Method ? target.getName() : "new");
        return isLambda && !target.isSynthetic()
                ? name
                : ClassCode.of(target).map(code -> code.location(0)).orElse(name);
    }
}
