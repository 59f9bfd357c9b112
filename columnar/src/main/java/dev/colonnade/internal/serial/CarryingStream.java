package dev.colonnade.internal.serial;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/// An object stream that puts records and `Optional`s in [Carrier]s. Subclasses decide what becomes of an object that
/// cannot be written.
abstract class CarryingStream extends ObjectOutputStream {
    private final Obstacles obstacles;
    private final Cycles cycles = new Cycles();

    CarryingStream(OutputStream target, Obstacles obstacles) throws IOException {
        super(target);
        this.obstacles = obstacles;
        enableReplaceObject(true);
    }

    @Override
    protected @Nullable Object replaceObject(@Nullable Object object) throws IOException {
        if (object == null) {
            return null;
        }
        String obstacle = obstacles.of(object);
        if (obstacle != null) {
            return substitute(object, obstacle);
        }
        if (Cycles.isBuiltLast(object) && cycles.areReachedFrom(object)) {
            throw refusal(object, "is or holds a record that holds itself");
        }
        return Carrier.isNeededFor(object) ? new Carrier(object) : object;
    }

    /// What to write in place of an object that cannot be written.
    abstract Object substitute(Object object, String obstacle) throws NotSerializableException;

    static NotSerializableException refusal(Object object, String obstacle) {
        return new NotSerializableException(object.getClass().getName() + " " + obstacle);
    }
}
