package dev.colonnade.internal.lift;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.lift.Symbol.Fresh;
import dev.colonnade.internal.lift.Symbol.Known;
import dev.colonnade.internal.lift.Symbol.Primitive;
import dev.colonnade.internal.lift.Symbol.Scalar;
import dev.colonnade.internal.lift.Symbol.Struct;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.Shape;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Turns symbols into the objects that a real method takes, and the objects that it gives into symbols.
final class HeapObjects {
    /// A method handle takes a limited number of arguments.
    private static final int MAX_COLLECTED = 100;

    private HeapObjects() {}

    /// Refuses an argument that could change, or through which a pure method could run the user's code.
    static void checkHarmless(Symbol argument, Method method) {
        if (argument instanceof Primitive || Symbols.isNull(argument)) {
            return;
        }
        Class<?> type = argument.javaClass();
        if (argument instanceof Fresh array && type.isArray()) {
            array.elements().forEach(element -> checkHarmless(element, method));
            return;
        }
        // A collection only asks an enum for equals and hashCode, which it cannot override.
        boolean runsUserCode = !Linker.isJdk(type)
                && !method.getDeclaringClass().getPackageName().equals("java.util");
        boolean isRead = Lookups.isReadable(type) && method.getDeclaringClass().isAssignableFrom(type);
        boolean harmless = PureMethods.isValue(type)
                || PureMethods.isSetting(type)
                || isRead
                || (argument instanceof Scalar && type.isArray());
        if (!harmless || runsUserCode) {
            throw Symbols.isOpaque(argument)
                    ? Obstacle.opaque("calls " + Linker.describe(method) + " with")
                    : new Obstacle(
                            "passes an object of the class " + type.getSimpleName() + " to " + Linker.describe(method));
        }
    }

    /// Whether all are the same for every row.
    static boolean areKnown(List<Symbol> symbols) {
        return symbols.stream().allMatch(HeapObjects::isKnown);
    }

    private static boolean isKnown(Symbol symbol) {
        if (symbol instanceof Primitive primitive) {
            return primitive.expr().isKnown();
        }
        if (symbol instanceof Scalar scalar) {
            return Symbols.isNull(scalar)
                    || (scalar.expr().isKnown() && scalar.present().isTrue());
        }
        if (symbol instanceof Struct struct) {
            return struct.present().isTrue() && areKnown(struct.fields());
        }
        return symbol instanceof Known
                || (symbol instanceof Fresh array && array.javaClass().isArray() && areKnown(array.elements()));
    }

    /// The object that a known reference stands for.
    static @Nullable Object known(Symbol symbol) {
        if (Symbols.isNull(symbol)) {
            return null;
        }
        if (symbol instanceof Scalar scalar) {
            return scalar.type().isFixed()
                    ? Decoder.box(
                            new Shape.Scalar(scalar.type(), scalar.javaClass(), false),
                            scalar.expr().bits())
                    : scalar.expr().object();
        }
        if (symbol.javaClass() == Duration.class) {
            Moment duration = Moment.of(symbol);
            return Duration.ofSeconds(duration.count().bits(), duration.nano().bits());
        }
        if (symbol instanceof Struct struct) {
            return Decoder.compose(
                    struct.javaClass(),
                    struct.fields().stream().map(HeapObjects::known).toArray());
        }
        if (symbol instanceof Fresh fresh) {
            Class<?> elementType = fresh.javaClass().componentType();
            Object array = Array.newInstance(elementType, fresh.length());
            for (int index = 0; index < fresh.length(); index++) {
                Array.set(array, index, known(Symbols.box(fresh.get(index, elementType), elementType)));
            }
            return array;
        }
        return ((Known) symbol).object();
    }

    /// An expression whose value is the object itself.
    static Expr expr(Execution run, Symbol symbol) {
        if (Symbols.isNull(symbol)) {
            return Exprs.zero(Type.OBJECT);
        }
        if (!symbol.present().isTrue()) {
            Expr object = expr(run, Symbols.withPresent(symbol, Exprs.TRUE));
            if (object.type() == Type.STRING) {
                object = HeapCalls.node(
                        run,
                        PureMethods.find(Objects.class, "requireNonNullElse", Object.class, Object.class),
                        List.of(object, Exprs.of("")));
            }
            return Exprs.select(symbol.present(), object, Exprs.zero(Type.OBJECT));
        }
        if (symbol instanceof Scalar scalar && !scalar.type().isFixed()) {
            return scalar.expr();
        }
        if (isKnown(symbol)) {
            return Exprs.objectParameter(Type.OBJECT, known(symbol));
        }
        if (symbol instanceof Fresh array) {
            return collect(run, array);
        }
        Class<?> type = symbol.javaClass();
        if (Moment.isTemporal(type)) {
            return Moment.of(symbol).object(run);
        }
        Expr bits = ((Scalar) symbol).expr();
        return type.isEnum()
                ? HeapCalls.node(
                        run,
                        PureMethods.find(List.class, "get", int.class),
                        List.of(Exprs.objectParameter(Type.OBJECT, List.of(Enums.constants(type))), bits))
                : HeapCalls.node(run, PureMethods.find(type, "valueOf", Symbols.unboxed(type)), List.of(bits));
    }

    private static Expr collect(Execution run, Fresh array) {
        Class<?> type = array.javaClass();
        Class<?> elementType = type.componentType();
        List<Expr> elements = array.elements().stream()
                .map(element -> elementType.isPrimitive() ? Symbols.typed(element, elementType) : expr(run, element))
                .toList();
        if (elements.size() > MAX_COLLECTED) {
            throw Obstacle.tooLarge();
        }
        MethodHandle collector = MethodHandles.identity(type).asCollector(type, elements.size());
        return Exprs.call(new HeapFunction(type.getSimpleName() + ".of", collector), run.reached(), elements);
    }

    /// The symbol for what a call gave, which is a `type` and not null.
    static Symbol symbol(Execution run, Expr object, Class<?> type) {
        if (type.isPrimitive()) {
            return new Primitive(object);
        }
        if (type == String.class) {
            return Symbols.string(object.type() == Type.STRING ? object : get(run, object, Object.class, "toString"));
        }
        if (Symbols.isBox(type)) {
            Class<?> primitive = Symbols.unboxed(type);
            return Symbols.box(new Primitive(get(run, object, type, primitive.getName() + "Value")), primitive);
        }
        if (type.isEnum()) {
            return new Scalar(DataType.INT, type, get(run, object, Enum.class, "ordinal"));
        }
        return Moment.isTemporal(type)
                ? Moment.read(run, object, type).wide()
                : new Scalar(DataType.OBJECT, type, object);
    }

    /// Likewise for an element of a captured array or map, which may be null and of any class.
    static Symbol nullableSymbol(Execution run, Expr object, Class<?> type) {
        if (!PureMethods.isValue(type)) {
            throw new Obstacle("looks up a " + type.getSimpleName() + " by a key or index that depends on the data");
        }
        Expr present = HeapCalls.node(run, PureMethods.find(Objects.class, "nonNull", Object.class), List.of(object));
        return run.choose(present, () -> symbol(run, object, type), () -> Symbols.NULL);
    }

    static Expr get(Execution run, Expr object, Class<?> owner, String getter) {
        return HeapCalls.node(run, PureMethods.find(owner, getter), List.of(object));
    }
}
