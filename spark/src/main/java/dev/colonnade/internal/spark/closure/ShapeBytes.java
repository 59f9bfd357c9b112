package dev.colonnade.internal.spark.closure;

import dev.colonnade.internal.collect.RecentlyUsed;
import dev.colonnade.internal.shape.Shape;
import java.nio.ByteBuffer;

/// The shapes of one context, to and from [Bytes]. Every task and every piece of a shuffle names the same few, so each
/// is converted once. Safe to share between threads.
public final class ShapeBytes {
    private final RecentlyUsed<Shape, byte[]> written = new RecentlyUsed<>();
    private final RecentlyUsed<ByteBuffer, Shape> read = new RecentlyUsed<>();

    /// The result must not be changed.
    public byte[] of(Shape shape) {
        return written.getOrMake(shape, () -> Bytes.of(shape));
    }

    /// Takes over the array.
    public Shape read(byte[] bytes) {
        return read.getOrMake(ByteBuffer.wrap(bytes), () -> Bytes.read(bytes, Shape.class));
    }
}
