package dev.colonnade.function;

import java.io.Serializable;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;

/// A function from one batch of Arrow vectors to another, of any length.
@FunctionalInterface
public interface BatchFunction extends Serializable {
    /// The engine closes the input and the result. The function closes any other vector that it makes, and keeps none
    /// for a later call.
    ///
    /// @param input has at least one row. It may be changed, and it or some of its vectors returned.
    /// @param allocator for new vectors, under the context's memory limit
    VectorSchemaRoot call(VectorSchemaRoot input, BufferAllocator allocator) throws Exception;
}
