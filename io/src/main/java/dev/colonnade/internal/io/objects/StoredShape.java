package dev.colonnade.internal.io.objects;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.shape.RecordType;
import dev.colonnade.internal.shape.Shape;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// A [Shape] as a file holds it: in names, which keep their meaning when classes change.
///
/// @param kind a key of [#BUILT_IN], or one of the three constants here
/// @param className of an enum or a record, and otherwise empty
/// @param names an enum's constants in the order of their codes, or a record's components
/// @param fields the shapes of a record's components, or of an optional's content
record StoredShape(String kind, boolean nullable, String className, List<String> names, List<StoredShape> fields) {
    static final String ENUM = "enum";
    static final String RECORD = "record";
    static final String OPTIONAL = "optional";

    private static final Shape LONG = scalar(DataType.LONG, Long.class);
    private static final Shape INT = scalar(DataType.INT, Integer.class);

    /// The shapes that involve no class of the user's. Their keys are part of the format.
    static final Map<String, Shape> BUILT_IN = Map.ofEntries(
            Map.entry("boolean", scalar(DataType.BOOLEAN, Boolean.class)),
            Map.entry("byte", scalar(DataType.BYTE, Byte.class)),
            Map.entry("short", scalar(DataType.SHORT, Short.class)),
            Map.entry("char", scalar(DataType.CHAR, Character.class)),
            Map.entry("int", INT),
            Map.entry("long", LONG),
            Map.entry("float", scalar(DataType.FLOAT, Float.class)),
            Map.entry("double", scalar(DataType.DOUBLE, Double.class)),
            Map.entry("string", scalar(DataType.STRING, String.class)),
            Map.entry("date", scalar(DataType.DATE, LocalDate.class)),
            Map.entry("wide date", new Shape.Struct(LocalDate.class, List.of(LONG), false)),
            Map.entry("instant in micros", scalar(DataType.TIMESTAMP, Instant.class)),
            Map.entry("instant in nanos", scalar(DataType.TIMESTAMP_NANOS, Instant.class)),
            Map.entry("wide instant", new Shape.Struct(Instant.class, List.of(LONG, INT), false)),
            Map.entry("date-time in micros", scalar(DataType.TIMESTAMP, LocalDateTime.class)),
            Map.entry("date-time in nanos", scalar(DataType.TIMESTAMP_NANOS, LocalDateTime.class)),
            Map.entry("wide date-time", new Shape.Struct(LocalDateTime.class, List.of(LONG, INT), false)),
            Map.entry("object", scalar(DataType.OBJECT, Object.class)),
            Map.entry("null", scalar(DataType.OBJECT, Void.class)));

    /// Far deeper than any shape, and far from the end of the stack.
    private static final int MAX_DEPTH = 100;

    private static Shape scalar(DataType type, Class<?> javaClass) {
        return new Shape.Scalar(type, javaClass, false);
    }

    static StoredShape of(Shape shape) {
        Class<?> type = shape.javaClass();
        if (type.isEnum()) {
            return new StoredShape(ENUM, shape.nullable(), type.getName(), namesIn(type), List.of());
        }
        if (shape instanceof Shape.Struct struct && (type.isRecord() || type == Optional.class)) {
            List<StoredShape> fields =
                    struct.fields().stream().map(StoredShape::of).toList();
            return type.isRecord()
                    ? new StoredShape(RECORD, shape.nullable(), type.getName(), namesIn(type), fields)
                    : new StoredShape(OPTIONAL, shape.nullable(), "", List.of(), fields);
        }
        for (Map.Entry<String, Shape> builtIn : BUILT_IN.entrySet()) {
            if (builtIn.getValue().equals(shape.withNullable(false))) {
                return new StoredShape(builtIn.getKey(), shape.nullable(), "", List.of(), List.of());
            }
        }
        throw new IllegalStateException("Object files have no name for " + shape);
    }

    /// The constants of an enum, or the components of a record, as the class is now.
    static List<String> namesIn(Class<?> type) {
        return type.isEnum()
                ? Arrays.stream(type.getEnumConstants())
                        .map(constant -> ((Enum<?>) constant).name())
                        .toList()
                : RecordType.of(type).components().stream()
                        .map(RecordComponent::getName)
                        .toList();
    }

    byte[] toBytes() throws IOException {
        var bytes = new ByteArrayOutputStream();
        write(new DataOutputStream(bytes));
        return bytes.toByteArray();
    }

    private void write(DataOutput target) throws IOException {
        target.writeUTF(kind);
        target.writeBoolean(nullable);
        target.writeUTF(className);
        target.writeInt(names.size());
        for (String name : names) {
            target.writeUTF(name);
        }
        target.writeInt(fields.size());
        for (StoredShape field : fields) {
            field.write(target);
        }
    }

    static StoredShape fromBytes(byte[] bytes) {
        try {
            return read(new DataInputStream(new ByteArrayInputStream(bytes)), 0);
        } catch (IOException e) {
            throw FrameException.malformed("its description of the elements cannot be read", e);
        }
    }

    private static StoredShape read(DataInput source, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw new IOException("The shape is nested too deeply");
        }
        String kind = source.readUTF();
        boolean nullable = source.readBoolean();
        String className = source.readUTF();
        List<String> names = new ArrayList<>();
        for (int left = source.readInt(); left > 0; left--) {
            names.add(source.readUTF());
        }
        List<StoredShape> fields = new ArrayList<>();
        for (int left = source.readInt(); left > 0; left--) {
            fields.add(read(source, depth + 1));
        }
        if (fields.size() != (kind.equals(RECORD) ? names.size() : kind.equals(OPTIONAL) ? 1 : 0)) {
            throw new IOException("A " + kind + " cannot have " + fields.size() + " fields");
        }
        return new StoredShape(kind, nullable, className, names, fields);
    }
}
