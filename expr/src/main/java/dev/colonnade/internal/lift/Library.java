package dev.colonnade.internal.lift;

import dev.colonnade.internal.lift.Symbol.Known;
import dev.colonnade.internal.lift.Symbol.Primitive;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Calls into the JDK. Each takes the first of these ways that applies:
///
/// 1. It is pure and its arguments are known, so it runs now.
/// 2. It has expressions of its own, as `Math.abs` and `LocalDate.isBefore` do.
/// 3. It is pure, so it becomes a `CALL`.
/// 4. It is plain arithmetic in Java, as `Math.addExact` and `Double.compare` are, so it is inlined like the user's
/// code.
final class Library {
    private static final Set<Class<?>> INLINED = Set.of(
            Math.class, StrictMath.class, Objects.class, Number.class, Optional.class, DayOfWeek.class, Month.class);

    private Library() {}

    static Symbol call(Execution run, Method method, List<Symbol> arguments) {
        Class<?> owner = method.getDeclaringClass();
        boolean pure = PureMethods.includes(method);
        if (pure && HeapObjects.areKnown(arguments)) {
            return HeapCalls.call(run, method, arguments);
        }
        Symbol result = intrinsic(run, method, arguments);
        if (result != null) {
            return result;
        }
        if (pure) {
            return HeapCalls.call(run, method, arguments);
        }
        if (INLINED.contains(owner) || Symbols.isBox(owner)) {
            return Calls.inline(run, method, arguments);
        }
        throw Obstacle.unknownCall(method);
    }

    private static @Nullable Symbol intrinsic(Execution run, Method method, List<Symbol> arguments) {
        Class<?> owner = method.getDeclaringClass();
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        Class<?> subject = isStatic ? owner : arguments.getFirst().javaClass();
        if (method.getName().equals("equals")
                && (owner == Objects.class || (!isStatic && PureMethods.isValue(subject)))) {
            return new Primitive(Equality.equal(run, arguments.get(0), arguments.get(1)));
        }
        if (owner == Math.class || owner == StrictMath.class) {
            return Numbers.math(run, method, arguments);
        }
        if (Symbols.isBox(owner)) {
            return Numbers.box(method, arguments);
        }
        if (owner == Optional.class) {
            return Optionals.intrinsic(run, method, arguments);
        }
        if (owner == Enum.class) {
            return Enums.intrinsic(run, method, arguments);
        }
        if (owner == Object.class) {
            return ofObject(run, method, arguments);
        }
        if (subject == String.class || subject == StringBuilder.class) {
            return Text.intrinsic(run, method, arguments);
        }
        return subject.getPackageName().startsWith("java.time")
                ? Times.intrinsic(run, subject, method, arguments)
                : null;
    }

    private static @Nullable Symbol ofObject(Execution run, Method method, List<Symbol> arguments) {
        Symbol receiver = arguments.getFirst();
        Class<?> type = receiver.javaClass();
        return switch (method.getName()) {
            case "equals" -> new Primitive(Equality.identical(receiver, arguments.get(1)));
            case "getClass" -> Enums.hasBodies(type) || type.isInterface() ? null : new Known(type);
            case "clone" -> type.isArray() ? Elements.copy(run, receiver) : null;
            default -> null;
        };
    }
}
