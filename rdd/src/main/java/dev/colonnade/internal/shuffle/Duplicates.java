package dev.colonnade.internal.shuffle;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.ObjectColumn;
import dev.colonnade.internal.column.ObjectColumnBuilder;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.serial.Copies;
import dev.colonnade.internal.serial.LocalInput;
import dev.colonnade.internal.serial.LocalOutput;
import dev.colonnade.internal.serial.Pins;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Copies of objects that a user's function may change, although the engine has to keep them as they are. Spark gets
/// the same effect from serializing all that it shuffles. What cannot be serialized is shared.
public final class Duplicates {
    private static final Set<Class<?>> IMMUTABLE = Set.of(BigDecimal.class, BigInteger.class, UUID.class);

    /// Besides those, a user's class whose fields are all final primitives or strings.
    private static final ClassValue<Boolean> CANNOT_CHANGE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return IMMUTABLE.contains(type)
                    || (type.getClassLoader() != null
                            && !type.isArray()
                            && Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                                    .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
                                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                                    .allMatch(field -> Modifier.isFinal(field.getModifiers())
                                            && (field.getType().isPrimitive() || field.getType() == String.class)));
        }
    };

    private Duplicates() {}

    /// Whether changing a copy of the object leaves the original's own fields alone.
    static boolean canCopy(Object object) {
        return object instanceof Serializable || object instanceof Record || object instanceof Optional;
    }

    public static @Nullable Object of(@Nullable Object value) {
        @Nullable Object[] one = {value};
        replaceByCopies(one);
        return one[0];
    }

    /// A view of a batch with copies in its object columns from `firstColumn` on.
    static Batch of(Batch batch, int firstColumn, MemoryBudget memory) {
        return Batch.generate(
                batch.rows(),
                batch.width(),
                index -> index >= firstColumn && batch.column(index) instanceof ObjectColumn objects
                        ? copy(objects, memory)
                        : batch.column(index).share());
    }

    private static Column copy(ObjectColumn column, MemoryBudget memory) {
        if (cannotChange(column)) {
            return column.share();
        }
        @Nullable Object[] objects = new Object[column.length()];
        Arrays.setAll(objects, row -> column.isNull(row) ? null : column.object(row));
        replaceByCopies(objects);
        try (var copies = new ObjectColumnBuilder(objects.length, memory)) {
            Arrays.stream(objects).forEach(copies::append);
            return copies.build();
        }
    }

    private static boolean cannotChange(ObjectColumn column) {
        if (CANNOT_CHANGE.get(column.soleClass())) {
            return true;
        }
        Class<?> checked = null;
        for (int row = 0; row < column.length(); row++) {
            Object object = column.object(row);
            if (object != null && object.getClass() != checked) {
                checked = object.getClass();
                if (!CANNOT_CHANGE.get(checked)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static void replaceByCopies(@Nullable Object[] objects) {
        var serialized = new BitSet();
        for (int index = 0; index < objects.length; index++) {
            Object object = objects[index];
            if (object == null
                    || CANNOT_CHANGE.get(object.getClass())
                    || !canCopy(object)
                    || Copies.isImmutable(object)) {
                continue;
            }
            if (object.getClass().isArray() && object.getClass().componentType().isPrimitive()) {
                objects[index] = Copies.ofArray(object);
            } else {
                serialized.set(index);
            }
        }
        if (!serialized.isEmpty()) {
            replaceBySerializing(objects, serialized);
        }
    }

    /// One stream for all, which has to forget each element, or two that hold the same object would still share it.
    private static void replaceBySerializing(@Nullable Object[] objects, BitSet chosen) {
        var bytes = new ByteArrayOutputStream();
        var pins = Pins.Builder.forSpills();
        try {
            var output = new LocalOutput(bytes, pins);
            for (int index : chosen.stream().toArray()) {
                output.reset();
                output.writeElement(objects[index]);
            }
            var input = new LocalInput(new ByteArrayInputStream(bytes.toByteArray()), pins.build());
            for (int index : chosen.stream().toArray()) {
                objects[index] = input.readObject();
            }
        } catch (IOException | ClassNotFoundException _) {
            // A class that refuses to be serialized is like one that never claimed to be.
        }
    }
}
