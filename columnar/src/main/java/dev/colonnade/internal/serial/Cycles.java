package dev.colonnade.internal.serial;

import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Finds records that hold themselves, through a list for example. Such a record cannot be built again, since its parts
/// must exist first. A stream would not notice, and would leave null or the [Carrier] in the list.
///
/// It sees through arrays, collections, maps and the fields that are open to it, and visits each object once.
final class Cycles {
    private static final ClassValue<List<Field>> REFERENCES = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                    .flatMap(level -> Stream.of(level.getDeclaredFields()))
                    .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
                    .filter(field -> !field.getType().isPrimitive() && field.trySetAccessible())
                    .toList();
        }
    };

    /// For each object visited, whether it [#isBuiltLast] and its parts are still being visited.
    private final IdentityHashMap<Object, Boolean> unfinished = new IdentityHashMap<>();

    /// Whether a stream can make the object only after it has read all its parts.
    static boolean isBuiltLast(Object object) {
        return object instanceof Record || object instanceof Optional;
    }

    /// Whether the object leads to a record that holds itself. After a yes, later answers mean nothing.
    boolean areReachedFrom(@Nullable Object object) {
        if (object == null || object instanceof String || object instanceof Number || object instanceof Enum) {
            return false;
        }
        boolean builtLast = isBuiltLast(object);
        if (!builtLast && !(object instanceof Serializable) && !(object instanceof Collection)) {
            return false;
        }
        Boolean earlier = unfinished.putIfAbsent(object, builtLast);
        if (earlier != null) {
            return earlier;
        }
        boolean found = inContent(object) || inFields(object);
        if (builtLast) {
            unfinished.put(object, false);
        }
        return found;
    }

    private boolean inContent(Object object) {
        return switch (object) {
            case Object[] array -> inAny(Arrays.asList(array));
            case Collection<?> collection -> inAny(collection);
            case Map<?, ?> map -> inAny(map.keySet()) || inAny(map.values());
            case Optional<?> optional -> areReachedFrom(optional.orElse(null));
            default -> false;
        };
    }

    private boolean inAny(Collection<?> objects) {
        for (Object object : objects) {
            if (areReachedFrom(object)) {
                return true;
            }
        }
        return false;
    }

    private boolean inFields(Object object) {
        try {
            for (Field field : REFERENCES.get(object.getClass())) {
                if (areReachedFrom(field.get(object))) {
                    return true;
                }
            }
            return false;
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("A field that was opened is closed", e);
        }
    }
}
