package dev.colonnade.internal.pipeline;

import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.UserCodeException;
import dev.colonnade.internal.memory.Resource;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The sink of the program whose batches are arriving, replaced whenever that changes.
final class Sinks implements Resource {
    private final Function<Pending, Sink> newSink;
    private @Nullable Program program;
    private @Nullable Sink sink;

    Sinks(Function<Pending, Sink> newSink) {
        this.newSink = newSink;
    }

    /// Takes over the batch, if there is one.
    @SuppressWarnings("ReferenceEquality") // See Pending.
    void add(@Nullable Pending pending) {
        try (pending) {
            if (pending == null) {
                return;
            }
            if (sink == null || pending.program() != program) {
                finish();
                sink = newSink.apply(pending);
                program = pending.program();
            }
            sink.add(pending.input());
        }
    }

    /// A sink may be holding earlier rows back for a GPU. If one of those faults too, its exception comes first.
    <T> @Nullable T whileReading(Supplier<@Nullable T> read) {
        try {
            return read.get();
        } catch (UserCodeException e) {
            finish();
            throw e;
        }
    }

    void finish() {
        try (Sink finished = sink) {
            sink = null;
            if (finished != null) {
                finished.finish();
            }
        }
    }

    @Override
    public void close() {
        if (sink != null) {
            sink.close();
        }
    }
}
