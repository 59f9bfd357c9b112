package dev.colonnade.internal.pipeline;

import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.HeapRows;
import dev.colonnade.internal.shape.Rows;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/// A partition as an iterator for a user's function.
///
/// If computing it fails, it throws once and then ends. The function might catch that and carry on with half of its
/// input, so whoever called the function asks [#rethrowFailure] before trusting the result.
public final class ObjectInput implements ObjectReader {
    /// The function may be slow with each element, so cancellation is noticed more often than once a batch.
    private static final int WINDOW = 64;

    private final StepReader elements;
    private final Task task;
    private final Decoder decoder = new Decoder();
    private @Nullable Throwable failure;

    /// A batch's elements. Up to `limit`, handing one out is so little that the JIT inlines it.
    private HeapRows batch = HeapRows.EMPTY;

    private int next;
    private int limit;

    // What comes after those: the rest of one stretch, in either form.
    private RowReader batches = RowReader.EMPTY;
    private Iterator<?> called = Collections.emptyIterator();

    private int callsSinceCheck;

    ObjectInput(StepReader elements, Task task) {
        this.elements = elements;
        this.task = task;
    }

    @Override
    public boolean hasNext() {
        return next < limit || findMore();
    }

    @Override
    public @Nullable Object next() {
        if (!hasNext()) {
            throw new NoSuchElementException("The partition has no more elements");
        }
        return next < limit ? batch.get(next++) : called.next();
    }

    private boolean findMore() {
        try {
            if (failure != null) {
                return false;
            }
            if (limit < batch.size() || ++callsSinceCheck % WINDOW == 0) {
                task.checkNotCancelled();
            }
            while (next == batch.size() && !called.hasNext()) {
                if (!startBatch() && !startStretch()) {
                    return false;
                }
            }
            limit = Math.min(batch.size(), next + WINDOW);
            return true;
        } catch (RuntimeException | Error e) {
            failure = e;
            throw e;
        }
    }

    private boolean startBatch() {
        try (Rows rows = batches.next()) {
            if (rows != null) {
                batch = decoder.deferForOneUse(rows, task.memory());
                next = 0;
                limit = 0;
            }
            return rows != null;
        }
    }

    private boolean startStretch() {
        batches = RowReader.EMPTY;
        Stretch stretch = elements.nextResults();
        switch (stretch) {
            case null -> {}
            case RowReader more -> batches = more;
            case ObjectReader more -> called = more;
        }
        return stretch != null;
    }

    /// What a function gave for some inputs. If that is one of them, as when it has only dropped a header, the
    /// remaining elements stay in the form that they have. Any other is checked at each element, since that may be
    /// the last one asked for.
    public static Elements resultsFrom(List<ObjectInput> inputs, Iterator<?> results) {
        ObjectInput[] all = inputs.toArray(ObjectInput[]::new);
        Runnable check = () -> {
            for (ObjectInput input : all) {
                input.rethrowFailure();
            }
        };
        if (results instanceof ObjectInput input && inputs.contains(input)) {
            check.run();
            return input.remainder();
        }
        return new CheckedReader(results, check);
    }

    private Stretches remainder() {
        Deque<Stretch> begun =
                new ArrayDeque<>(List.of(new ListReader(batch, next, batch.size()), ObjectReader.of(called), batches));
        return () -> begun.isEmpty() ? elements.nextResults() : begun.remove();
    }

    public void rethrowFailure() {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }
}
