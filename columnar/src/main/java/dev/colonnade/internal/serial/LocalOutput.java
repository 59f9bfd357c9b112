package dev.colonnade.internal.serial;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/// Writes objects that a [LocalInput] reads back with the same [Pins]. Classes are pinned rather than named, so class
/// loaders do not matter and a short stream costs little.
public final class LocalOutput extends CarryingStream {
    /// Reading takes more stack than writing, so what barely fits now would overflow then.
    private static final int MOST_FRAMES = 1_500;

    private static final int OBJECTS_BETWEEN_CHECKS = 256;

    private final Pins.Builder pins;
    private int objectsInElement;

    public LocalOutput(OutputStream target, Pins.Builder pins) throws IOException {
        super(target, pins.obstacles());
        this.pins = pins;
    }

    /// Passes on all of the element's bytes. After a failure the stream is of no more use.
    public void writeElement(@Nullable Object element) throws IOException {
        objectsInElement = 0;
        writeObject(element);
        flush();
    }

    @Override
    protected @Nullable Object replaceObject(@Nullable Object object) throws IOException {
        if (++objectsInElement % OBJECTS_BETWEEN_CHECKS == 0 && isStackDeep()) {
            throw new NotSerializableException("its objects are nested too deeply");
        }
        return super.replaceObject(object);
    }

    private static boolean isStackDeep() {
        return StackWalker.getInstance()
                .walk(frames -> frames.skip(MOST_FRAMES).findAny().isPresent());
    }

    @Override
    Object substitute(Object object, String obstacle) throws NotSerializableException {
        if (!pins.takesObjects()) {
            throw refusal(object, obstacle);
        }
        return new Pins.Pin(pins.indexOf(object));
    }

    @Override
    protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
        writeInt(pins.indexOf(descriptor.forClass()));
    }

    @Override
    protected void annotateProxyClass(Class<?> proxy) throws IOException {
        writeInt(pins.indexOf(proxy));
    }
}
