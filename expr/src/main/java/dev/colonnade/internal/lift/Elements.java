package dev.colonnade.internal.lift;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.lift.Symbol.Fresh;
import dev.colonnade.internal.lift.Symbol.Known;
import dev.colonnade.internal.lift.Symbol.Primitive;
import dev.colonnade.internal.lift.Symbol.Scalar;
import java.lang.reflect.Array;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/// Arrays: those that were captured, those that the lambda makes, and those that a call such as `split` gives.
final class Elements {
    /// Up to this length, an index that depends on the row selects among a captured array's elements.
    private static final int MAX_SELECTED = 8;

    /// Likewise for records and arrays, which cannot be looked up instead.
    private static final int MAX_SELECTED_OBJECTS = 64;

    private static final int MAX_FRESH = 256;

    private Elements() {}

    static Symbol allocate(Execution run, Class<?> elementType, Expr length) {
        if (!length.isKnown() || length.bits() < 0 || length.bits() > MAX_FRESH) {
            throw new Obstacle("creates an array that is large or whose length depends on the data");
        }
        return Fresh.array(
                elementType.arrayType(),
                run.path(),
                Collections.nCopies((int) length.bits(), Symbols.zero(elementType)));
    }

    static Symbol copy(Execution run, Symbol array) {
        if (!(array instanceof Fresh fresh)) {
            throw new Obstacle("clones an array");
        }
        return Fresh.array(fresh.javaClass(), run.path(), fresh.elements());
    }

    /// Whether to select among some captured elements, rather than look one up.
    static boolean selectsAmong(int count, Class<?> elementType) {
        return count > 0
                && count <= (elementType.isRecord() || elementType.isArray() ? MAX_SELECTED_OBJECTS : MAX_SELECTED);
    }

    static Primitive length(Execution run, Symbol reference) {
        Symbol array = open(run, reference);
        if (Symbols.isOpaque(array)) {
            return chosen(array).length();
        }
        if (array instanceof Fresh fresh) {
            return new Primitive(Exprs.of(fresh.length()));
        }
        if (array instanceof Known known) {
            return new Primitive(Exprs.parameter(Type.INT, Array.getLength(known.object())));
        }
        return new Primitive(HeapCalls.node(
                run, PureMethods.find(Array.class, "getLength", Object.class), List.of(((Scalar) array).expr())));
    }

    static Symbol load(Execution run, Symbol reference, Expr index) {
        Symbol array = open(run, reference);
        if (Symbols.isOpaque(array)) {
            return chosen(array).load(run, index);
        }
        Expr length = checkIndex(run, array, index);
        Class<?> elementType = array.javaClass().componentType();
        if (array instanceof Fresh fresh) {
            return index.isKnown()
                    ? fresh.get((int) index.bits(), elementType)
                    : Join.select(run, index, fresh.elements());
        }
        if (!(array instanceof Known known)) {
            return HeapObjects.symbol(run, lookup(run, array, ((Scalar) array).expr(), index), elementType);
        }
        if (index.isKnown()) {
            return run.captures.element(known.object(), (int) index.bits());
        }
        if (selectsAmong((int) length.bits(), elementType)) {
            List<Symbol> elements = IntStream.range(0, (int) length.bits())
                    .mapToObj(position -> run.captures.element(known.object(), position))
                    .toList();
            return Join.select(run, index, elements);
        }
        Expr element = lookup(run, array, Exprs.objectParameter(Type.OBJECT, known.object()), index);
        return elementType.isPrimitive()
                ? new Primitive(element)
                : HeapObjects.nullableSymbol(run, element, elementType);
    }

    static void store(Execution run, Symbol reference, Expr index, Symbol value) {
        if (!(reference instanceof Fresh array)) {
            throw new Obstacle("writes to an array");
        }
        Class<?> elementType = array.javaClass().componentType();
        if (!index.isKnown()) {
            throw new Obstacle("writes to an array at an index that depends on the data");
        }
        if (!elementType.isPrimitive() && !Symbols.isNull(value) && !elementType.isAssignableFrom(value.javaClass())) {
            throw new Obstacle(
                    "stores an object that may not be a " + elementType.getSimpleName() + " in an array of them");
        }
        checkIndex(run, array, index);
        array.set(run, (int) index.bits(), elementType, value);
    }

    private static Symbol open(Execution run, Symbol reference) {
        return run.dereference(reference, () -> "read an array");
    }

    private static ChosenArray chosen(Symbol opaque) {
        return ChosenArray.of(opaque).orElseThrow(() -> new Obstacle("reads an array that differs from row to row"));
    }

    /// Throws where the index is out of bounds, and returns the length.
    private static Expr checkIndex(Execution run, Symbol array, Expr index) {
        Expr length = length(run, array).expr();
        if (length.isKnown() && run.isBelow(index, (int) length.bits())) {
            return length;
        }
        Expr outside = Exprs.or(Exprs.with(index, Op.LESS, 0), Exprs.apply(Op.LESS_OR_EQUAL, length, index));
        if (outside.isKnown()) {
            outside = Exprs.of(outside.bits() != 0);
        } else if (length.isKnown() && length.bits() == 0) {
            outside = Exprs.TRUE;
        }
        run.guard(
                outside,
                List.of(Value.of(index), Value.of(length)),
                values -> new ArrayIndexOutOfBoundsException(
                        "Index " + values[0] + " out of bounds for length " + values[1]));
        return length;
    }

    private static Expr lookup(Execution run, Symbol array, Expr object, Expr index) {

        return Exprs.call(HeapFunction.elementOf(array.javaClass()), run.reached(), List.of(object, index));
    }
}
