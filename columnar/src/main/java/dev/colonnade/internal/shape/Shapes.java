package dev.colonnade.internal.shape;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.shape.Shape.Scalar;
import dev.colonnade.internal.shape.Shape.Struct;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Finds the shape of classes and objects.
public final class Shapes {
    private static final Map<Class<?>, Scalar> SCALARS = new HashMap<>();

    static {
        addPrimitive(boolean.class, Boolean.class);
        addPrimitive(byte.class, Byte.class);
        addPrimitive(short.class, Short.class);
        addPrimitive(char.class, Character.class);
        addPrimitive(int.class, Integer.class);
        addPrimitive(long.class, Long.class);
        addPrimitive(float.class, Float.class);
        addPrimitive(double.class, Double.class);
        add(DataType.STRING, String.class);
        add(DataType.DATE, LocalDate.class);
        add(DataType.TIMESTAMP, Instant.class);
        add(DataType.TIMESTAMP, LocalDateTime.class);
    }

    private Shapes() {}

    private static void addPrimitive(Class<?> primitive, Class<?> box) {
        add(DataType.ofPrimitive(primitive), box);
        SCALARS.put(primitive, SCALARS.get(box));
    }

    private static void add(DataType type, Class<?> javaClass) {
        SCALARS.put(javaClass, new Scalar(type, javaClass, false));
    }

    /// The shape for a declared type, if the type alone settles it: a primitive, a box, `String`, an enum, or a
    /// columnar record of such. Dates and times give their scalar form, and all but primitives are nullable.
    /// Empty for a type variable's erasure and the like.
    public static Optional<Shape> ofClass(Class<?> type) {
        return Optional.ofNullable(ofClass(type, Nesting.TOP));
    }

    private static @Nullable Shape ofClass(Class<?> type, Nesting nesting) {
        if (!isColumnarRecord(type, nesting)) {
            Scalar scalar = scalarOf(type);
            return scalar == null ? null : scalar.withNullable(!type.isPrimitive());
        }
        List<RecordComponent> components = RecordType.of(type).components();
        List<Shape> fields = new ArrayList<>();
        for (RecordComponent component : components) {
            Shape field = ofClass(component.getType(), nesting.inside(components.size()));
            if (field == null) {
                return null;
            }
            fields.add(field);
        }
        return new Struct(type, fields, true);
    }

    /// The narrowest shape that holds this one element: [Shape#NULL] for null, [Shape#OBJECT] if it has no columns.
    public static Shape ofObject(@Nullable Object element) {
        return ofObject(element, Nesting.TOP);
    }

    static Shape ofObject(@Nullable Object element, Nesting nesting) {
        if (element == null) {
            return Shape.NULL;
        }
        Class<?> type = classOf(element);
        if (Times.isTime(type)) {
            return Times.shapeOf(element);
        }
        if (element instanceof Optional<?> optional && !nesting.inside(1).isTooDeep()) {
            return new Struct(type, List.of(ofObject(optional.orElse(null), nesting.inside(1))), false);
        }
        if (element instanceof Tuple tuple) {
            return Tuple.shape(tuple.values().stream()
                    .map(value -> ofObject(value, nesting.inside(1)))
                    .toList());
        }
        if (!isColumnarRecord(type, nesting)) {
            return Objects.requireNonNullElse(scalarOf(type), Shape.OBJECT);
        }
        RecordType record = RecordType.of(type);
        int width = record.components().size();
        List<Shape> fields = new ArrayList<>();
        for (int index = 0; index < width; index++) {
            Object value = record.get(element, index);
            // A declared type says what a null stands in for.
            Shape declared =
                    value == null ? ofClass(record.components().get(index).getType(), nesting.inside(width)) : null;
            fields.add(declared != null ? declared : ofObject(value, nesting.inside(width)));
        }
        return new Struct(type, fields, false);
    }

    /// What [Shape#javaClass] is for this element, if it has columns.
    static Class<?> classOf(Object element) {
        return element instanceof Enum<?> constant ? constant.getDeclaringClass() : element.getClass();
    }

    private static @Nullable Scalar scalarOf(Class<?> type) {
        return type.isEnum() ? new Scalar(DataType.INT, type, false) : SCALARS.get(type);
    }

    private static boolean isColumnarRecord(Class<?> type, Nesting nesting) {
        if (!type.isRecord()) {
            return false;
        }
        RecordType record = RecordType.of(type);
        return !nesting.inside(record.components().size()).isTooDeep()
                && !mayContain(type, type, new HashSet<>())
                && record.whyNotColumnar().isEmpty();
    }

    /// Whether the declared types of a record's components lead to `target`, as in a list or a tree. The JDK's own
    /// types, such as `Object`, say nothing either way: there [Nesting] sets the limit.
    private static boolean mayContain(Class<?> record, Class<?> target, Set<Class<?>> visited) {
        for (RecordComponent component : RecordType.of(record).components()) {
            Class<?> type = component.getType();
            if ((type.getClassLoader() != null && type.isAssignableFrom(target))
                    || (type.isRecord() && visited.add(type) && mayContain(type, target, visited))) {
                return true;
            }
        }
        return false;
    }

    static boolean isAllNull(Shape shape) {
        return shape.javaClass() == Void.class;
    }

    /// Whether the columns of `narrow` are columns of `wide` as they are, because only scalars have become nullable.
    public static boolean haveSameColumns(Shape narrow, Shape wide) {
        if (!(narrow instanceof Struct left && wide instanceof Struct right)) {
            return narrow instanceof Scalar left
                    && wide instanceof Scalar right
                    && left.type() == right.type()
                    && left.javaClass() == right.javaClass()
                    && (right.nullable() || !left.nullable());
        }
        boolean same = left.javaClass() == right.javaClass() && left.nullable() == right.nullable();
        for (int field = 0; same && field < left.fields().size(); field++) {
            same = haveSameColumns(left.fields().get(field), right.fields().get(field));
        }
        return same;
    }

    /// The narrowest shape that holds the elements of both.
    public static Shape union(Shape left, Shape right) {
        boolean nullable = left.nullable() || right.nullable();
        if (isAllNull(left) || isAllNull(right)) {
            return (isAllNull(left) ? right : left).withNullable(nullable);
        }
        if (left.javaClass() != right.javaClass()) {
            return Shape.OBJECT;
        }
        if (left instanceof Struct first && right instanceof Struct second) {
            List<Shape> fields = new ArrayList<>();
            for (int index = 0; index < first.fields().size(); index++) {
                fields.add(union(first.fields().get(index), second.fields().get(index)));
            }
            return new Struct(left.javaClass(), fields, nullable);
        }
        boolean sameForm =
                left instanceof Scalar first && right instanceof Scalar second && first.type() == second.type();
        return (sameForm ? left : Times.wideForm(left.javaClass())).withNullable(nullable);
    }
}
