package dev.colonnade.internal.pipeline;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Projector;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Runs a program into objects, for a function that has to be called on them.
public final class ObjectProjector implements Resource {
    private final Projector projector;
    private final Shape shape;
    private final Decoder decoder = new Decoder();

    public ObjectProjector(Program program, KernelContext context) {
        this.projector = new Projector(program, context);
        this.shape = program.result().shape();
    }

    /// A sink that gives `action` each result.
    public static Sink sink(Program program, KernelContext context, Consumer<@Nullable Object> action) {
        var objects = new ObjectProjector(program, context);
        return Sink.of(input -> objects.forEach(input, action), objects);
    }

    /// Gives `action` each result for a batch of any length.
    public void forEach(Batch input, Consumer<@Nullable Object> action) {
        forEachBatch(input, elements -> Arrays.asList(elements).forEach(action));
    }

    /// Likewise, some at a time.
    public void forEachBatch(Batch input, Consumer<@Nullable Object[]> action) {
        projector.projectInto(input, results -> action.accept(decoder.decode(new Rows(shape, results))));
    }

    @Override
    public void close() {
        projector.close();
    }
}
