package dev.colonnade.internal.lift;

import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.lift.Symbol.Primitive;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Iterator;

/// The iterator of a captured collection. Its position is known while lifting, so a loop over it unrolls.
final class Cursor implements Symbol {
    private final Iterator<?> elements;

    /// The rows that have taken every element so far. Others, which left the loop early, have another position.
    private Condition inStep;

    Cursor(Execution run, Collection<?> collection) {
        this.elements = collection.iterator();
        this.inStep = run.path();
    }

    @Override
    public Class<?> javaClass() {
        return elements.getClass();
    }

    Symbol call(Execution run, Method method) {
        if (run.isPossible(run.conditions.and(run.path(), run.conditions.not(inStep)))) {
            throw new Obstacle("uses an iterator whose position depends on the data");
        }
        return switch (method.getName()) {
            case "hasNext" -> new Primitive(Exprs.of(elements.hasNext()));
            case "next" -> next(run);
            default -> throw Obstacle.unknownCall(method);
        };
    }

    private Symbol next(Execution run) {
        if (!elements.hasNext()) {
            throw new Obstacle("reads past the end of an iterator");
        }
        inStep = run.path();
        return Captures.parameter(elements.next(), Object.class);
    }
}
