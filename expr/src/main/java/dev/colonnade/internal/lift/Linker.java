package dev.colonnade.internal.lift;

import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Finds the classes, fields and methods that one class's bytecode names, as the JVM would, and remembers them.
final class Linker {
    private static final ClassValue<Linker> LINKERS = new ClassValue<>() {
        @Override
        protected Linker computeValue(Class<?> type) {
            return new Linker(type);
        }
    };

    private final Class<?> home;
    private final Map<String, Class<?>> types = new ConcurrentHashMap<>();
    private final Map<MemberRefEntry, Member> members = new ConcurrentHashMap<>();
    private final Map<Method, Method> overrides = new ConcurrentHashMap<>();
    private final List<Field> components;

    private Linker(Class<?> home) {
        this.home = home;
        this.components = home.isRecord()
                ? Stream.of(home.getRecordComponents())
                        .map(component -> field(home, component.getName()))
                        .toList()
                : List.of();
    }

    static Linker of(Class<?> type) {
        return LINKERS.get(type);
    }

    /// The fields of a record's components, in order.
    static List<Field> components(Class<?> recordClass) {
        return of(recordClass).components;
    }

    static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
    }

    /// Whether a class is neither the JDK's nor [EngineCode].
    static boolean isUsers(Class<?> type) {
        return !isJdk(type) && !isEngines(type);
    }

    static boolean isEngines(Class<?> type) {
        return type.getNestHost().isAnnotationPresent(EngineCode.class);
    }

    /// Such as "Job.total" or "new Job".
    static String describe(Member member) {
        Class<?> owner = member.getDeclaringClass();
        String name = owner.isAnonymousClass() ? owner.getName() : owner.getSimpleName();
        return member instanceof Constructor ? "new " + name : name + "." + member.getName();
    }

    /// Whether an interface's method is the one that a lambda implements, rather than a default or one of `Object`'s.
    static boolean isFunctional(Method method) {
        return Modifier.isAbstract(method.getModifiers())
                && declared(Object.class, method.getName(), method.getParameterTypes()) == null;
    }

    /// The types of the values that a call passes, starting with the receiver of an instance method.
    static List<Class<?>> argumentTypes(Executable method) {
        List<Class<?>> types = new ArrayList<>(List.of(method.getParameterTypes()));
        if (method instanceof Method && !Modifier.isStatic(method.getModifiers())) {
            types.addFirst(method.getDeclaringClass());
        }
        return types;
    }

    MethodType methodType(String descriptor) {
        try {
            return MethodType.fromMethodDescriptorString(descriptor, home.getClassLoader());
        } catch (TypeNotPresentException e) {
            throw new Obstacle("uses the missing class " + e.typeName());
        }
    }

    Class<?> type(ClassDesc type) {
        return types.computeIfAbsent(
                type.descriptorString(),
                descriptor -> methodType("()" + descriptor).returnType());
    }

    Class<?> type(ClassEntry type) {
        return type(type.asSymbol());
    }

    Field field(MemberRefEntry entry) {
        return (Field) members.computeIfAbsent(
                entry, _ -> field(type(entry.owner()), entry.name().stringValue()));
    }

    Executable method(MemberRefEntry entry) {
        return (Executable) members.computeIfAbsent(
                entry,
                _ -> method(
                        type(entry.owner()),
                        entry.name().stringValue(),
                        entry.type().stringValue()));
    }

    Executable method(Class<?> owner, String name, String descriptor) {
        return method(owner, name, methodType(descriptor).parameterArray());
    }

    static Executable method(Class<?> owner, String name, Class<?>... parameters) {
        try {
            if (name.equals("<init>")) {
                return owner.getDeclaredConstructor(parameters);
            }
            for (Class<?> type = owner; type != null; type = type.isInterface() ? Object.class : type.getSuperclass()) {
                Method declared = declared(type, name, parameters);
                if (declared != null) {
                    return declared;
                }
            }
            return owner.getMethod(name, parameters);
        } catch (NoSuchMethodException | NoClassDefFoundError _) {
            throw new Obstacle("calls " + owner.getSimpleName() + "." + name + ", which cannot be looked up");
        }
    }

    /// The method that a virtual call runs on an instance of exactly `receiver`.
    static Method override(Class<?> receiver, Method method) {
        if (receiver == method.getDeclaringClass() || Modifier.isPrivate(method.getModifiers())) {
            return method;
        }
        return of(receiver).overrides.computeIfAbsent(method, _ -> findOverride(receiver, method));
    }

    private static Method findOverride(Class<?> receiver, Method method) {
        var found = (Method) method(receiver, method.getName(), method.getParameterTypes());
        boolean inherited = (method.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                || found.getDeclaringClass()
                        .getPackage()
                        .equals(method.getDeclaringClass().getPackage());
        if (!inherited || (found.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) != 0) {
            throw new Obstacle("calls " + describe(method) + ", whose name an unrelated method shares");
        }
        return found;
    }

    private static @Nullable Method declared(Class<?> type, String name, Class<?>[] parameters) {
        try {
            return type.getDeclaredMethod(name, parameters);
        } catch (NoSuchMethodException _) {
            return null;
        }
    }

    private static Field field(Class<?> owner, String name) {
        return findField(owner, name)
                .orElseThrow(() ->
                        new Obstacle("uses " + owner.getSimpleName() + "." + name + ", which cannot be looked up"));
    }

    private static Optional<Field> findField(Class<?> owner, String name) {
        try {
            return Optional.of(owner.getDeclaredField(name));
        } catch (NoSuchFieldException | NoClassDefFoundError _) {
            return Stream.concat(Stream.of(owner.getInterfaces()), Stream.ofNullable(owner.getSuperclass()))
                    .flatMap(parent -> findField(parent, name).stream())
                    .findFirst();
        }
    }
}
