package dev.colonnade.internal.serial;

import dev.colonnade.internal.shape.RecordType;
import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Finds out, before an object is written, whether it could be read back as it is. One instance serves one thread.
final class Obstacles {
    private static final ClassValue<Boolean> INSTANTIABLE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return type.isArray() || type.isRecord() || Enum.class.isAssignableFrom(type) || hasConstructor(type);
        }
    };

    /// Not static, because JShell can redefine a record's constructor.
    private final Map<Class<?>, Boolean> invisible = new HashMap<>();

    private final boolean mayRunConstructors;

    /// @param mayRunConstructors whether a record may travel although its constructor does more than store and validate
    Obstacles(boolean mayRunConstructors) {
        this.mayRunConstructors = mayRunConstructors;
    }

    /// What stands in the way of this object itself, whatever it holds, or null if nothing does.
    @Nullable
    String of(Object object) {
        if (object instanceof Serializable) {
            return INSTANTIABLE.get(object.getClass())
                    ? null
                    : "lacks the constructor without parameters that reading a Serializable class calls";
        }
        if (!Carrier.isNeededFor(object)) {
            return "is not Serializable";
        }
        if (object instanceof Record && !isInvisible(object.getClass()) && !(mayRunConstructors && survives(object))) {
            return "is not Serializable, and cannot be built again from its components";
        }
        return null;
    }

    /// Whether nobody can tell that a record was taken apart and built again.
    boolean isInvisible(Class<?> record) {
        return invisible.computeIfAbsent(
                record, _ -> RecordType.of(record).whyNotColumnar().isEmpty());
    }

    /// Whether the constructor gives back the fields that it is given, as one that copies or normalizes them does.
    private static boolean survives(Object record) {
        try {
            @Nullable Object[] parts = Carrier.parts(record);
            return Arrays.deepEquals(
                    parts, Carrier.parts(RecordType.of(record.getClass()).construct(parts)));
        } catch (RuntimeException _) {
            return false;
        }
    }

    /// Java checks this only when reading, which is too late.
    private static boolean hasConstructor(Class<?> type) {
        try {
            if (Externalizable.class.isAssignableFrom(type)) {
                return Modifier.isPublic(type.getDeclaredConstructor().getModifiers());
            }
            Class<?> base = type;
            while (Serializable.class.isAssignableFrom(base)) {
                base = base.getSuperclass();
            }
            int modifiers = base.getDeclaredConstructor().getModifiers();
            return Modifier.isPublic(modifiers)
                    || Modifier.isProtected(modifiers)
                    || (!Modifier.isPrivate(modifiers) && base.getPackage() == type.getPackage());
        } catch (NoSuchMethodException _) {
            return false;
        }
    }
}
