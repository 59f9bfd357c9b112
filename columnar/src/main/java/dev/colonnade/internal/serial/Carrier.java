package dev.colonnade.internal.serial;

import static java.util.stream.Collectors.joining;

import dev.colonnade.internal.shape.RecordType;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.lang.reflect.RecordComponent;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Stands in a stream for an `Optional`, or for a record that is not `Serializable`, and turns back into it when read.
///
/// The class travels as a `Class` object, so a stream's filter sees it before it is initialized.
final class Carrier implements Serializable {
    @Serial
    private static final long serialVersionUID = 1;

    /// The names of the components, so that bytes outliving a change to the record are refused rather than misread.
    private static final ClassValue<String> NAMES = new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
            return type == Optional.class
                    ? "value"
                    : Stream.of(type.getRecordComponents())
                            .map(RecordComponent::getName)
                            .collect(joining(", "));
        }
    };

    private transient Object value;

    Carrier(Object value) {
        this.value = value;
    }

    static boolean isNeededFor(Object object) {
        return (object instanceof Record || object instanceof Optional) && !(object instanceof Serializable);
    }

    /// The fields of a record, or the content of an `Optional`.
    static @Nullable Object[] parts(Object whole) {
        if (whole instanceof Optional<?> optional) {
            return new @Nullable Object[] {optional.orElse(null)};
        }
        RecordType record = RecordType.of(whole.getClass());
        @Nullable Object[] parts = new Object[record.components().size()];
        for (int index = 0; index < parts.length; index++) {
            parts[index] = record.get(whole, index);
        }
        return parts;
    }

    @Serial
    private void writeObject(ObjectOutputStream stream) throws IOException {
        stream.writeObject(value.getClass());
        stream.writeObject(NAMES.get(value.getClass()));
        for (Object part : parts(value)) {
            stream.writeObject(part);
        }
    }

    @Serial
    private void readObject(ObjectInputStream stream) throws IOException, ClassNotFoundException {
        if (!(stream.readObject() instanceof Class<?> type) || !(type.isRecord() || type == Optional.class)) {
            throw new InvalidObjectException("What was written as a record is not one");
        }
        Object names = stream.readObject();
        if (!NAMES.get(type).equals(names)) {
            throw new InvalidObjectException(
                    type.getName() + " was written with (" + names + ") and now has (" + NAMES.get(type) + ")");
        }
        value = type == Optional.class ? Optional.ofNullable(stream.readObject()) : readRecord(type, stream);
    }

    private static Object readRecord(Class<?> type, ObjectInputStream stream)
            throws IOException, ClassNotFoundException {
        RecordType record = RecordType.of(type);
        @Nullable Object[] parts = new Object[record.components().size()];
        for (int index = 0; index < parts.length; index++) {
            parts[index] = stream.readObject();
            requireExact(record.components().get(index), parts[index]);
        }
        try {
            return record.construct(parts);
        } catch (RuntimeException e) {
            throw new InvalidObjectException("Cannot build a " + type.getName() + ": " + e.getMessage(), e);
        }
    }

    /// Reflection would round a `long` to fit a component that has become a `float`.
    private static void requireExact(RecordComponent component, @Nullable Object part) throws InvalidObjectException {
        if (!RecordType.accepts(component, part)) {
            throw new InvalidObjectException(RecordType.misfit(component, part));
        }
    }

    @Serial
    private Object readResolve() {
        return value;
    }
}
