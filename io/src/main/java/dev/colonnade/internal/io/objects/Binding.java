package dev.colonnade.internal.io.objects;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.Range;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.Encoder;
import dev.colonnade.internal.shape.RecordType;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Gives the columns of one frame their meaning, in terms of the classes as they are now.
///
/// Usually nothing has changed, and the columns are handed on as they are. If anything is in doubt, each element is
/// built by name and encoded afresh. Only that can fail over a value, so a change that no stored value is touched by,
/// such as the removal of an unused enum constant, does no harm.
final class Binding {
    private final int count;
    private final Iterator<Column> stored;
    private final ClassFilter classes;
    private final Scope scope;
    private final List<Column> columns = new ArrayList<>();
    private boolean inDoubt;

    /// Whether some constructor may refuse the values that are stored for it.
    private boolean validates;

    /// One position in a shape.
    ///
    /// @param shape what the columns hold, unless the binding is in doubt
    /// @param valueAt builds the value of a row that does not lie under a null
    private record Bound(Shape shape, IntFunction<@Nullable Object> valueAt) {}

    private Binding(Batch batch, ClassFilter classes, Scope scope) {
        this.count = batch.rows();
        this.stored = batch.columns().iterator();
        this.classes = classes;
        this.scope = scope;
    }

    /// Borrows `batch`.
    static Rows rows(StoredShape shape, Batch batch, ClassFilter classes, MemoryBudget memory) {
        if (batch.rows() < 1 || batch.rows() > Batch.MAX_ROWS) {
            throw FrameException.malformed("a frame has " + batch.rows() + " rows", null);
        }
        try (var scope = new Scope()) {
            var binding = new Binding(batch, classes, scope);
            return binding.finish(binding.bind(shape), memory);
        }
    }

    private Rows finish(Bound top, MemoryBudget memory) {
        if (stored.hasNext()) {
            throw FrameException.malformed("a frame has more columns than it describes", null);
        }
        var rows = new Rows(top.shape, new Batch(count, columns));
        if (!inDoubt && (!validates || decodes(rows))) {
            return new Rows(top.shape, rows.batch().share());
        }
        @Nullable Object[] elements = new Object[count];
        Arrays.setAll(elements, top.valueAt);
        return new Encoder(memory).encode(elements, count);
    }

    /// Runs the constructors in compiled loops, which are fast but cannot say which one objected.
    private static boolean decodes(Rows rows) {
        try {
            new Decoder().decode(rows);
            return true;
        } catch (RuntimeException _) {
            return false;
        }
    }

    private Bound bind(StoredShape shape) {
        return switch (shape.kind()) {
            case StoredShape.ENUM -> bindEnum(shape);
            case StoredShape.RECORD -> bindRecord(shape);
            case StoredShape.OPTIONAL -> bindOptional(shape);
            default -> {
                Shape builtIn = StoredShape.BUILT_IN.get(shape.kind());
                if (builtIn == null) {
                    throw FrameException.malformed("\"" + shape.kind() + "\" is no kind of value", null);
                }
                yield bindBuiltIn(builtIn.withNullable(shape.nullable()));
            }
        };
    }

    private Column nextColumn(DataType type, boolean nullable) {
        Column column = stored.hasNext() ? stored.next() : Column.UNREAD;
        if (column == Column.UNREAD || column.type() != type) {
            throw FrameException.malformed("a frame's columns are not those that it describes", null);
        }
        columns.add(nullable ? column : scope.add(column.withoutValidity()));
        return columns.getLast();
    }

    private IntPredicate nextPresence(boolean nullable) {
        if (!nullable) {
            return _ -> true;
        }
        Column present = nextColumn(DataType.BOOLEAN, false);
        return row -> present.bits(row) != 0;
    }

    private Bound bindBuiltIn(Shape shape) {
        return switch (shape) {
            case Shape.Scalar scalar -> bindScalar(scalar);
            case Shape.Struct time -> {
                validates = true;
                IntPredicate isPresent = nextPresence(time.nullable());
                yield struct(
                        time,
                        isPresent,
                        time.fields().stream().map(this::bindBuiltIn).toList());
            }
        };
    }

    private Bound bindScalar(Shape.Scalar shape) {
        Column column = nextColumn(shape.type(), shape.nullable());
        if (shape.javaClass() == Void.class) {
            return new Bound(Shape.NULL, _ -> null);
        }
        if (shape.type() == DataType.STRING) {
            StoredText.check(column);
        }
        return new Bound(shape, row -> {
            if (column.isNull(row)) {
                return null;
            }
            return shape.type().isFixed() ? Decoder.box(shape, column.bits(row)) : column.object(row);
        });
    }

    private Bound bindEnum(StoredShape shape) {
        Class<?> type = classes.load(shape.className());
        if (!type.isEnum()) {
            throw FrameException.misfit(type.getName() + " is no longer an enum", null);
        }
        Column codes = nextColumn(DataType.INT, shape.nullable());
        List<String> names = StoredShape.namesIn(type);
        var known = new Range(0, shape.names().size() - 1);
        inDoubt |= !names.equals(shape.names()) || !known.contains(codes.range().orElseThrow());
        Map<String, Object> constants = new HashMap<>();
        for (Object constant : type.getEnumConstants()) {
            constants.put(((Enum<?>) constant).name(), constant);
        }
        return new Bound(
                new Shape.Scalar(DataType.INT, type, shape.nullable()),
                row -> codes.isNull(row) ? null : constant(shape, codes.bits(row), constants));
    }

    private static Object constant(StoredShape shape, long code, Map<String, Object> constants) {
        if (code < 0 || code >= shape.names().size()) {
            throw FrameException.malformed(code + " stands for no constant of " + shape.className(), null);
        }
        String name = shape.names().get((int) code);
        Object constant = constants.get(name);
        if (constant == null) {
            throw FrameException.misfit(shape.className() + " has no constant " + name, null);
        }
        return constant;
    }

    private Bound bindOptional(StoredShape shape) {
        IntPredicate isPresent = nextPresence(shape.nullable());
        Bound content = bind(shape.fields().getFirst());
        return new Bound(
                new Shape.Struct(Optional.class, List.of(content.shape), shape.nullable()),
                row -> isPresent.test(row) ? Optional.ofNullable(content.valueAt.apply(row)) : null);
    }

    private Bound bindRecord(StoredShape shape) {
        Class<?> type = classes.load(shape.className());
        if (!type.isRecord()) {
            throw FrameException.misfit(type.getName() + " is no longer a record", null);
        }
        List<String> names = StoredShape.namesIn(type);
        if (names.size() != shape.names().size() || !shape.names().containsAll(names)) {
            throw FrameException.misfit(
                    type.getName() + " was saved with the components " + shape.names() + ", and now has " + names,
                    null);
        }
        RecordType record = RecordType.of(type);
        inDoubt |= !names.equals(shape.names()) || record.whyNotColumnar().isPresent();
        validates |= !record.hasPlainConstructor();
        IntPredicate isPresent = nextPresence(shape.nullable());
        Bound[] fields = new Bound[names.size()];
        for (int index = 0; index < fields.length; index++) {
            int now = names.indexOf(shape.names().get(index));
            fields[now] = asComponent(
                    bind(shape.fields().get(index)), record.components().get(now));
        }
        List<Shape> shapes = Arrays.stream(fields).map(Bound::shape).toList();
        return struct(new Shape.Struct(type, shapes, shape.nullable()), isPresent, List.of(fields));
    }

    /// Lets through only values of the component's own type. Reflection would round a `long` to a `float`.
    private Bound asComponent(Bound field, RecordComponent component) {
        inDoubt |= !surelyFits(field, component);
        return new Bound(field.shape, row -> {
            Object value = field.valueAt.apply(row);
            if (!RecordType.accepts(component, value)) {
                throw FrameException.misfit(RecordType.misfit(component, value), null);
            }
            return value;
        });
    }

    private boolean surelyFits(Bound field, RecordComponent component) {
        Class<?> type = component.getType();
        if (type.isPrimitive()) {
            return field.shape.equals(Shapes.ofClass(type).orElseThrow());
        }
        if (field.shape instanceof Shape.Scalar scalar && scalar.type() == DataType.OBJECT) {
            return IntStream.range(0, count).allMatch(row -> RecordType.accepts(component, field.valueAt.apply(row)));
        }
        return type.isAssignableFrom(field.shape.javaClass());
    }

    private static Bound struct(Shape.Struct shape, IntPredicate isPresent, List<Bound> fields) {
        return new Bound(shape, row -> {
            if (!isPresent.test(row)) {
                return null;
            }
            @Nullable Object[] values = new Object[fields.size()];
            Arrays.setAll(values, index -> fields.get(index).valueAt.apply(row));
            try {
                return Decoder.compose(shape.javaClass(), values);
            } catch (RuntimeException e) {
                throw FrameException.misfit(shape.javaClass().getName() + " refuses a saved value with " + e, e);
            }
        });
    }
}
