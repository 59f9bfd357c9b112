package dev.colonnade.internal.pipeline;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.memory.Resource;
import java.util.function.Consumer;
import java.util.stream.Stream;

/// Consumes the batches of one program.
public interface Sink extends Resource {
    /// Takes a batch of any length.
    void add(Batch input);

    /// Called after the last batch, unless the task has failed.
    default void finish() {}

    @Override
    default void close() {}

    /// A sink that owns what `add` needs.
    static Sink of(Consumer<Batch> add, Resource... owned) {
        return new Sink() {
            @Override
            public void add(Batch input) {
                add.accept(input);
            }

            @Override
            public void close() {
                Stream.of(owned).forEach(Resource::close);
            }
        };
    }

    /// This sink, with something to do after its last batch.
    default Sink andThen(Runnable atTheEnd) {
        return new Sink() {
            @Override
            public void add(Batch input) {
                Sink.this.add(input);
            }

            @Override
            public void finish() {
                Sink.this.finish();
                atTheEnd.run();
            }

            @Override
            public void close() {
                Sink.this.close();
            }
        };
    }
}
