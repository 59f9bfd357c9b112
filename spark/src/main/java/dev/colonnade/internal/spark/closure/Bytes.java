package dev.colonnade.internal.spark.closure;

import dev.colonnade.internal.serial.PortableObjects;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/// One object as bytes. Spark is given nothing else, so its own choice of serializer does not matter.
public final class Bytes {
    private Bytes() {}

    /// @throws IllegalArgumentException if the value cannot leave the JVM
    public static byte[] of(@Nullable Object value) {
        var bytes = new ByteArrayOutputStream();
        try {
            PortableObjects.write(1, _ -> value, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /// Classes are looked up with the thread's context class loader.
    public static <T> T read(byte[] bytes, Class<T> type) {
        try {
            return type.cast(PortableObjects.read(
                            1, new ByteArrayInputStream(bytes), _ -> java.io.ObjectInputFilter.Status.UNDECIDED)
                    .getFirst());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
