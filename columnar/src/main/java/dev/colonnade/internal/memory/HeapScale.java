package dev.colonnade.internal.memory;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Estimates how much of the heap some objects take, from a sample of them. For one thread.
///
/// It follows arrays, collections and the fields of users' classes, but only so far, so a long chain of small objects
/// is underrated.
public final class HeapScale {
    private static final int HEADER_BYTES = 16;
    private static final int SLOT_BYTES = 8;
    private static final int ENTRY_BYTES = 40;

    /// What an element counts for when its collection is not looked into.
    private static final int UNSEEN_BYTES = 64;

    /// About how many objects one weighing looks at.
    private static final int VISITS = 64;

    private static final int SAMPLED_OF_A_LIST = 4;
    private static final int LARGEST_SET_SEEN = 1_024;
    private static final int LARGE_BYTES = 4_096;
    private static final int SMALL_ONES_PER_WEIGHING = 64;

    private static final List<Class<?>> NOT_BY_FIELDS = List.of(Enum.class, Collection.class, Map.class);

    /// @param isFlat whether every object of the class weighs just its `bytes`
    private record Layout(long bytes, List<Field> references, boolean isFlat) {}

    private static final ClassValue<Layout> LAYOUTS = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            List<Field> fields = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                    .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                    .toList();
            return new Layout(
                    HEADER_BYTES + (long) SLOT_BYTES * fields.size(),
                    fields.stream()
                            .filter(field -> !field.getType().isPrimitive() && field.trySetAccessible())
                            .toList(),
                    (type.getClassLoader() != null || Number.class.isAssignableFrom(type))
                            && !type.isArray()
                            && NOT_BY_FIELDS.stream().noneMatch(kind -> kind.isAssignableFrom(type))
                            && fields.stream().allMatch(field -> field.getType().isPrimitive()));
        }
    };

    /// The identity hashes of large objects that were met lately, since many elements may share one.
    private int @Nullable [] metLately;

    private final boolean remembers;
    private long bytes;
    private long bytesEach;

    /// The class of the object that gave `bytesEach`, if all of that class weigh the same.
    private @Nullable Class<?> flat;

    private int untilWeighing;

    public HeapScale() {
        this(true);
    }

    private HeapScale(boolean remembers) {
        this.remembers = remembers;
    }

    /// The weight of one object by itself. It follows from the content alone, so a copy weighs the same.
    public static long weigh(@Nullable Object object) {
        return new HeapScale(false).weigh(object, VISITS);
    }

    /// Whether all the objects of a class weigh the same.
    public static boolean isFlat(Class<?> type) {
        return LAYOUTS.get(type).isFlat();
    }

    /// Adds a run of objects, as [#add] would one by one.
    public void addAll(IntFunction<@Nullable Object> objects, int from, int to) {
        for (int index = from; index < to; ) {
            add(objects.apply(index++));
            int unweighed = Math.min(untilWeighing - 1, to - index);
            bytes += bytesEach * unweighed;
            untilWeighing -= unweighed;
            index += unweighed;
        }
    }

    public void add(@Nullable Object object) {
        if (--untilWeighing <= 0) {
            if (object == null || object.getClass() != flat) {
                bytesEach = weigh(object, VISITS);
                flat = object != null && isFlat(object.getClass()) ? object.getClass() : null;
            }
            untilWeighing = object == null || bytesEach >= LARGE_BYTES ? 1 : SMALL_ONES_PER_WEIGHING;
        }
        bytes += bytesEach;
    }

    /// Adds some objects, going by one of them.
    public void addLike(@Nullable Object object, int count) {
        addBytes(count * weigh(object, VISITS));
    }

    public void addBytes(long more) {
        bytes += more;
    }

    /// Of what was added since the last [#reset].
    public long bytes() {
        return bytes;
    }

    public void reset() {
        bytes = 0;
        untilWeighing = 0;
    }

    private long weigh(@Nullable Object object, int visits) {
        long weight = object == null ? 0 : HEADER_BYTES + content(object, visits);
        return weight >= LARGE_BYTES && remembers && !(object instanceof String) && wasMet(object) ? 0 : weight;
    }

    private boolean wasMet(@Nullable Object object) {
        if (metLately == null) {
            metLately = new int[VISITS];
        }
        int hash = System.identityHashCode(object);
        boolean wasMet = metLately[hash % VISITS] == hash;
        metLately[hash % VISITS] = hash;
        return wasMet;
    }

    private long content(Object object, int visits) {
        return switch (object) {
            case String text -> HEADER_BYTES + text.length();
            case Enum<?> _ -> 0;
            case Object[] array -> sampled(Arrays.asList(array), visits);
            case Object array
            when array.getClass().isArray() ->
                (long) Array.getLength(array) * width(array.getClass().componentType());
            case Object own when own.getClass().getClassLoader() != null && !isCollection(own) -> fields(own, visits);
            case List<?> list -> sampled(list, visits);
            case Collection<?> set -> whole(set, visits);
            case Map<?, ?> map -> whole(map.entrySet(), visits);
            case Map.Entry<?, ?> entry -> weigh(entry.getKey(), visits / 2) + weigh(entry.getValue(), visits / 2);
            case Optional<?> optional -> weigh(optional.orElse(null), visits);
            case CharSequence text -> HEADER_BYTES + text.length();
            case BigInteger number -> ENTRY_BYTES + number.bitLength() / Byte.SIZE;
            case BitSet bits -> ENTRY_BYTES + bits.length() / Byte.SIZE;
            case ByteBuffer buffer -> ENTRY_BYTES + buffer.capacity();
            default -> fields(object, visits);
        };
    }

    /// Any other collection of the user's may compute its elements, or read them from disk.
    private static boolean isCollection(Object object) {
        return object instanceof Serializable && (object instanceof Collection || object instanceof Map);
    }

    private static int width(Class<?> primitive) {
        if (primitive == long.class || primitive == double.class) {
            return Long.BYTES;
        }
        return primitive == byte.class || primitive == boolean.class ? 1 : Integer.BYTES;
    }

    private long fields(Object object, int visits) {
        Layout layout = LAYOUTS.get(object.getClass());
        long total = layout.bytes() - HEADER_BYTES;
        for (int index = 0; visits > 0 && index < layout.references().size(); index++) {
            try {
                total += weigh(
                        layout.references().get(index).get(object),
                        visits / Math.max(2, layout.references().size()));
            } catch (IllegalAccessException e) {
                throw new LinkageError("The field was made accessible", e);
            }
        }
        return total;
    }

    private long sampled(List<?> list, int visits) {
        return (long) SLOT_BYTES * list.size() + elements(list, SAMPLED_OF_A_LIST, visits);
    }

    /// A sample would depend on the order, which a copy need not have.
    private long whole(Collection<?> set, int visits) {
        return (long) ENTRY_BYTES * set.size() + elements(set, set.size() <= LARGEST_SET_SEEN ? set.size() : 0, visits);
    }

    /// All the elements, going by the first `looked`.
    private long elements(Collection<?> collection, int looked, int visits) {
        long total = 0;
        int count = 0;
        try {
            Iterator<?> elements = looked > 0 && visits > 0 ? collection.iterator() : Collections.emptyIterator();
            for (; count < looked && elements.hasNext(); count++) {
                total += weigh(elements.next(), visits / (looked + 1));
            }
        } catch (ConcurrentModificationException | NoSuchElementException _) {
            // It is shared with another thread, and the elements so far will do.
        }
        return (count == 0 ? UNSEEN_BYTES : total / count) * collection.size();
    }
}
