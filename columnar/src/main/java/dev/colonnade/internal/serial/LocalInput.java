package dev.colonnade.internal.serial;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import org.jspecify.annotations.Nullable;

/// Reads what a [LocalOutput] wrote, and no byte more. The bytes are the engine's own, so no filter applies.
public final class LocalInput extends ObjectInputStream {
    private final Pins pins;

    public LocalInput(InputStream source, Pins pins) throws IOException {
        super(source);
        this.pins = pins;
        enableResolveObject(true);
        if (getObjectInputFilter() != null) {
            setObjectInputFilter(_ -> ObjectInputFilter.Status.ALLOWED);
        }
    }

    @Override
    protected ObjectStreamClass readClassDescriptor() throws IOException {
        return ObjectStreamClass.lookupAny(readPinnedClass());
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass descriptor) {
        return descriptor.forClass();
    }

    @Override
    protected Class<?> resolveProxyClass(String[] interfaces) throws IOException {
        return readPinnedClass();
    }

    private Class<?> readPinnedClass() throws IOException {
        return (Class<?>) pins.get(readInt());
    }

    @Override
    protected @Nullable Object resolveObject(@Nullable Object object) {
        return object instanceof Pins.Pin(int index) ? pins.get(index) : object;
    }
}
