package dev.colonnade.internal.serial;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.shape.RecordType;
import dev.colonnade.internal.shape.Shapes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Deep copies of a zero value, which every key and task needs its own of.
public final class Copies {
    private static final Map<Class<?>, Source> EMPTY_COLLECTIONS =
            Map.of(ArrayList.class, ArrayList::new, HashSet.class, HashSet::new, HashMap.class, HashMap::new);

    private Copies() {}

    interface Source extends Supplier<@Nullable Object>, Serializable {}

    /// Gives a fresh copy of the original as it is now on each call, or the original itself if it [#isImmutable]. The
    /// supplier is `Serializable` and safe to share between threads.
    ///
    /// @throws IllegalArgumentException if the original is mutable and cannot be copied
    public static Supplier<@Nullable Object> of(@Nullable Object original) {
        Source direct = direct(original, Collections.newSetFromMap(new IdentityHashMap<>()));
        return direct != null ? direct : Snapshot.of(original);
    }

    /// Whether the value is null or lies wholly in columns, which hold only immutable things.
    public static boolean isImmutable(@Nullable Object value) {
        return value == null || !Shapes.ofObject(value).columnTypes().contains(DataType.OBJECT);
    }

    /// Copies without serialization, or is null. That takes primitive arrays, empty collections and records of such,
    /// unless one is `seen` twice.
    private static @Nullable Source direct(@Nullable Object original, Set<Object> seen) {
        if (original == null || isImmutable(original)) {
            return new Constant(original);
        }
        Class<?> type = original.getClass();
        if (!seen.add(original)) {
            return null;
        }
        if (type.isArray() && type.componentType().isPrimitive()) {
            Object snapshot = ofArray(original);
            return () -> ofArray(snapshot);
        }
        if (type.isRecord()) {
            return RecordType.of(type).whyNotColumnar().isEmpty() ? directRecord(original, seen) : null;
        }
        boolean empty = (original instanceof Collection<?> collection && collection.isEmpty())
                || (original instanceof Map<?, ?> map && map.isEmpty());
        return empty ? EMPTY_COLLECTIONS.get(type) : null;
    }

    public static Object ofArray(Object array) {
        int length = Array.getLength(array);
        Object copy = Array.newInstance(array.getClass().componentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        return copy;
    }

    private static @Nullable Source directRecord(Object record, Set<Object> seen) {
        List<Source> sources = new ArrayList<>();
        for (Object part : Carrier.parts(record)) {
            Source source = direct(part, seen);
            if (source == null) {
                return null;
            }
            sources.add(source);
        }
        Class<?> type = record.getClass();
        return () -> {
            @Nullable Object[] parts = new Object[sources.size()];
            for (int index = 0; index < parts.length; index++) {
                parts[index] = sources.get(index).get();
            }
            return RecordType.of(type).construct(parts);
        };
    }

    /// An immutable value, which need not be `Serializable`.
    private static final class Constant implements Source {
        @Serial
        private static final long serialVersionUID = 1;

        private transient @Nullable Object value;

        Constant(@Nullable Object value) {
            this.value = value;
        }

        @Override
        public @Nullable Object get() {
            return value;
        }

        @Serial
        private void writeObject(ObjectOutputStream stream) throws IOException {
            stream.writeObject(Snapshot.of(value));
        }

        @Serial
        private void readObject(ObjectInputStream stream) throws IOException, ClassNotFoundException {
            value = ((Snapshot) stream.readObject()).get();
        }
    }

    /// Copies by serialization.
    @SuppressWarnings("ArrayRecordComponent")
    record Snapshot(byte[] bytes, Pins pins) implements Source {
        /// Reads one copy back, so that a value which cannot be copied fails here and not in a task.
        static Snapshot of(@Nullable Object original) {
            var bytes = new ByteArrayOutputStream();
            var pins = Pins.Builder.forCopies();
            try {
                new LocalOutput(bytes, pins).writeElement(original);
                var snapshot = new Snapshot(bytes.toByteArray(), pins.build());
                snapshot.read();
                return snapshot;
            } catch (IOException | ClassNotFoundException e) {
                throw new IllegalArgumentException(
                        "Cannot copy the " + requireNonNull(original).getClass().getTypeName()
                                + " for each key and task: " + e.getMessage()
                                + ". Make it and all that it holds Serializable, or use a record.",
                        e);
            }
        }

        private @Nullable Object read() throws IOException, ClassNotFoundException {
            return new LocalInput(new ByteArrayInputStream(bytes), pins).readObject();
        }

        @Override
        public @Nullable Object get() {
            try {
                return read();
            } catch (IOException | ClassNotFoundException e) {
                throw new IllegalStateException("A value that could be copied once cannot be copied again", e);
            }
        }
    }
}
