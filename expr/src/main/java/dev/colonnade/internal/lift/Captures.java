package dev.colonnade.internal.lift;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Bits;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.lift.Symbol.Fresh;
import dev.colonnade.internal.lift.Symbol.Known;
import dev.colonnade.internal.lift.Symbol.Scalar;
import dev.colonnade.internal.lift.Symbol.Struct;
import dev.colonnade.internal.shape.RecordType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Reads what existed before the lambda ran: captured values, fields and array elements. They become parameters, and
/// each is read once, so that two uses of it are one expression.
final class Captures {
    /// Records can form a linked list, which is taken apart recursively.
    private static final int MAX_OPENED = 200;

    private final IdentityHashMap<Object, Map<Object, Symbol>> reads = new IdentityHashMap<>();
    private int opened;

    /// @param type what it is declared as, which says whether a box stands for a primitive
    static Symbol parameter(@Nullable Object value, Class<?> type) {
        return Symbols.unbox(dissolve(value, false), type);
    }

    static Symbol constant(@Nullable Object value, Class<?> type) {
        return Symbols.unbox(dissolve(value, true), type);
    }

    @SuppressWarnings("EnumOrdinal") // Columns store enums by ordinal.
    private static Symbol dissolve(@Nullable Object value, boolean constant) {
        if (value == null) {
            return Symbols.NULL;
        }
        if (value instanceof String text) {
            return Symbols.string(constant ? Exprs.of(text) : Exprs.objectParameter(Type.STRING, text));
        }
        if (value instanceof Optional<?> optional) {
            return Optionals.of(dissolve(optional.orElse(null), constant));
        }
        if (value instanceof Enum<?> member) {
            return scalar(DataType.INT, member.getDeclaringClass(), member.ordinal(), constant);
        }
        if (Symbols.isBox(value.getClass())) {
            return scalar(
                    DataType.ofPrimitive(Symbols.unboxed(value.getClass())),
                    value.getClass(),
                    Bits.unbox(value),
                    constant);
        }
        return Moment.isTemporal(value.getClass()) ? Moment.parameter(value) : new Known(value);
    }

    private static Scalar scalar(DataType storage, Class<?> javaClass, long bits, boolean constant) {
        Type type = Type.of(storage);
        return new Scalar(storage, javaClass, constant ? Exprs.constant(type, bits) : Exprs.parameter(type, bits));
    }

    /// @param holder null for a static field
    Symbol field(@Nullable Object holder, Field field) {
        return readsOf(holder == null ? field.getDeclaringClass() : holder)
                .computeIfAbsent(field, _ -> read(holder, field));
    }

    Symbol element(Object array, int index) {
        return readsOf(array)
                .computeIfAbsent(
                        index,
                        _ -> parameter(Array.get(array, index), array.getClass().componentType()));
    }

    /// A record as its components.
    Struct open(Known record) {
        if (++opened > MAX_OPENED) {
            throw Obstacle.tooLarge();
        }
        List<Symbol> fields = new ArrayList<>();
        for (Field field : Linker.components(record.javaClass())) {
            fields.add(Symbols.box(field(record.object(), field), field.getType()));
        }
        return new Struct(record.javaClass(), fields, Exprs.TRUE);
    }

    /// A known object in a form that can be stored, or differ from row to row: a record's components if it has columns,
    /// and otherwise the object itself.
    Symbol storable(Known known) {
        LiftMemo.doNotKeep();
        return known.javaClass().isRecord()
                        && RecordType.of(known.javaClass()).whyNotColumnar().isEmpty()
                ? open(known)
                : new Scalar(DataType.OBJECT, Object.class, Exprs.objectParameter(Type.OBJECT, known.object()));
    }

    private Map<Object, Symbol> readsOf(Object holder) {
        return reads.computeIfAbsent(holder, _ -> new HashMap<>());
    }

    private static Symbol read(@Nullable Object holder, Field field) {
        if (Modifier.isVolatile(field.getModifiers()) && !Linker.isEngines(field.getDeclaringClass())) {
            throw new Obstacle("reads the volatile field " + Linker.describe(field));
        }
        if (field.getName().equals("$assertionsDisabled") && !field.trySetAccessible()) {
            // The JDK's own copies of this field are not accessible.
            return constant(!field.getDeclaringClass().getNestHost().desiredAssertionStatus(), boolean.class);
        }
        Object value = valueOf(holder, field);
        if (!isSettled(field, value)) {
            LiftMemo.doNotKeep();
        }
        if (holder != null || !Modifier.isFinal(field.getModifiers())) {
            return parameter(value, field.getType());
        }
        return field.isSynthetic() && value != null && field.getType().isArray()
                ? compilerTable(value)
                : constant(value, field.getType());
    }

    /// Whether the field will always hold this value, and nothing in the value can change. A static primitive may
    /// be that of a class which is still being initialized.
    private static boolean isSettled(Field field, @Nullable Object value) {
        if (value == null || !Modifier.isFinal(field.getModifiers())) {
            return false;
        }
        return Modifier.isStatic(field.getModifiers())
                ? field.isSynthetic() || (!field.getType().isPrimitive() && Fingerprint.isPlain(value))
                : Fingerprint.isPlain(value);
    }

    private static @Nullable Object valueOf(@Nullable Object holder, Field field) {
        try {
            field.trySetAccessible();
            return field.get(holder);
        } catch (IllegalAccessException _) {
            throw new Obstacle("reads the inaccessible field " + Linker.describe(field));
        } catch (LinkageError _) {
            throw new Obstacle("reads " + Linker.describe(field) + ", whose class fails to initialize");
        }
    }

    /// An enum's `$VALUES` or a switch's `$SwitchMap`, which nothing changes.
    private static Symbol compilerTable(Object array) {
        List<Symbol> elements = IntStream.range(0, Array.getLength(array))
                .mapToObj(index ->
                        constant(Array.get(array, index), array.getClass().componentType()))
                .toList();
        return Fresh.array(array.getClass(), Condition.ALWAYS, elements);
    }
}
