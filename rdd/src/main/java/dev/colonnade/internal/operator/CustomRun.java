package dev.colonnade.internal.operator;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.arrow.ArrowMemory;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.ObjectReader;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.UserCode;
import dev.colonnade.internal.shape.RecordType;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import dev.colonnade.internal.source.FromArrow;
import dev.colonnade.internal.source.RowSchema;
import java.lang.reflect.RecordComponent;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/// One partition of a user's own dataset being computed: what their code has opened, and whether reading a parent has
/// failed.
///
/// Their code might catch such a failure and carry on with half of its input, so it is thrown again before anything
/// that the code gives afterwards is used.
public final class CustomRun {
    private final Computation computation;
    private final String name;
    private final ArrowMemory arrow;
    private final Scope resources;
    private @Nullable Throwable parentFailure;

    /// @param name of the user's class
    public CustomRun(Computation computation, String name) {
        this.computation = computation;
        this.name = name;
        this.arrow = computation.own(new ArrowMemory(computation.memory()));
        this.resources = computation.own(new Scope());
    }

    public int partition() {
        return computation.partition();
    }

    public BufferAllocator allocator() {
        return arrow.allocator();
    }

    public void closeAtTheEnd(AutoCloseable resource) {
        resources.add(UserCode.closing(resource));
    }

    /// The components that the consumer reads. It is all of them for a record that has no columns to leave out.
    public Set<String> neededComponents(Class<?> recordClass) {
        List<RecordComponent> components = RecordType.of(recordClass).components();
        Set<String> needed =
                components.stream().map(RecordComponent::getName).collect(Collectors.toCollection(LinkedHashSet::new));
        if (Shapes.ofClass(recordClass).orElse(null) instanceof Shape.Struct struct) {
            BitSet read = computation.demand().of(struct);
            int first = struct.nullable() ? 1 : 0;
            for (int index = 0; index < components.size(); index++) {
                int end = first + struct.fields().get(index).columnTypes().size();
                if (read.get(first, end).isEmpty()) {
                    needed.remove(components.get(index).getName());
                }
                first = end;
            }
        }
        return needed;
    }

    /// The elements that the user's `compute` gives.
    public ObjectReader elements(Callable<? extends Iterator<?>> compute) {
        Iterator<?> results = call(() -> requireNonNull(compute.call(), () -> name + ".compute returned null"));
        return new ObjectReader() {
            private boolean finished;

            @Override
            public boolean hasNext() {
                if (!finished && !call(results::hasNext)) {
                    finished = true;
                    resources.close();
                    FromArrow.requireReturned(arrow, name);
                }
                return !finished;
            }

            @Override
            public @Nullable Object next() {
                return CustomRun.this.<@Nullable Object>call(results::next);
            }
        };
    }

    /// The rows of the Arrow batches that the user's `compute` gives.
    public RowReader rows(RowSchema schema, Callable<Iterator<VectorSchemaRoot>> compute) {
        var fromArrow = new FromArrow(schema, name, computation);
        ObjectReader batches = elements(compute);
        return RowReader.concat(() -> {
            computation.task().checkNotCancelled();
            return batches.hasNext() ? fromArrow.read((VectorSchemaRoot) batches.next()) : null;
        });
    }

    private <T extends @Nullable Object> T call(Callable<T> code) {
        try {
            T result = code.call();
            if (parentFailure == null) {
                return result;
            }
        } catch (Throwable e) {
            if (parentFailure == null) {
                throw UserCode.failure(e);
            }
        }
        throw UserCode.failure(requireNonNull(parentFailure));
    }

    /// A parent's partition. It holds memory only from the first time that it is asked for an element until it ends.
    public ObjectReader read(int input, int partition) {
        return new Input(input, partition);
    }

    private final class Input implements ObjectReader {
        private final int input;
        private final int partition;
        private @Nullable StepReader reader;
        private @Nullable Iterator<?> elements;

        Input(int input, int partition) {
            this.input = input;
            this.partition = partition;
        }

        @Override
        public boolean hasNext() {
            try {
                if (elements == null) {
                    reader = computation.input(input, partition, Demand.OBJECTS);
                    elements = reader.objects();
                }
                if (elements.hasNext()) {
                    return true;
                }
            } catch (RuntimeException | Error e) {
                parentFailure = Objects.requireNonNullElse(parentFailure, e);
                close();
                throw e;
            }
            close();
            return false;
        }

        @Override
        public @Nullable Object next() {
            if (!hasNext()) {
                throw new NoSuchElementException("The partition has no more elements");
            }
            return requireNonNull(elements).next();
        }

        @Override
        public void close() {
            elements = Collections.emptyIterator();
            if (reader != null) {
                computation.closeEarly(reader);
                reader = null;
            }
        }
    }
}
