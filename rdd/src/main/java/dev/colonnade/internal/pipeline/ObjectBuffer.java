package dev.colonnade.internal.pipeline;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.ObjectColumnBuilder;
import dev.colonnade.internal.memory.HeapScale;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.shape.Encoder;
import dev.colonnade.internal.shape.RowWriter;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Objects on their way into batches. It is full by rows or by bytes, so that large elements do not fill the heap.
final class ObjectBuffer implements Consumer<@Nullable Object> {
    private static final int FIRST_CAPACITY = 32;

    /// A batch with fewer elements so far is not worth a writer's arrays.
    private static final int MIN_ROWS_OF_A_WRITER = 64;

    /// The elements so far vouch for the weight of this many times as many.
    private static final int GROWTH = 8;

    private final long maxBytes;
    private final HeapScale scale = new HeapScale();
    private final MemoryBudget memory;
    private final Encoder encoder;

    /// New for each batch, since storing into an array that has survived a collection costs a memory fence.
    private @Nullable Object[] elements = new Object[FIRST_CAPACITY];

    private int taken;
    private int count;

    /// Holds all the elements instead, while there is one.
    private @Nullable RowWriter writer;

    private boolean hasTriedWriter;

    ObjectBuffer(MemoryBudget memory) {
        this.memory = memory;
        this.encoder = new Encoder(memory);
        this.maxBytes = memory.batchBytes();
    }

    void add(@Nullable Object element) {
        (writer == null ? this : writer).accept(element);
        settle();
    }

    /// Keeps an element whole. There must be no writer.
    @Override
    public void accept(@Nullable Object element) {
        if (count == elements.length) {
            elements = Arrays.copyOf(elements, 2 * count);
        }
        elements[count++] = element;
        scale.add(element);
    }

    /// How many more elements [#addAll] may be given, going by those that it has.
    int roomForWhole() {
        long fitting = maxBytes * count / Math.max(1, scale.bytes());
        return writer != null ? 0 : Math.clamp(fitting - count, 0, Math.min(GROWTH * count, Batch.MAX_ROWS - count));
    }

    void addAll(@Nullable Object[] more) {
        if (count + more.length > elements.length) {
            elements = Arrays.copyOf(elements, count + more.length);
        }
        System.arraycopy(more, 0, elements, count, more.length);
        count += more.length;
        scale.addAll(index -> more[index], 0, more.length);
    }

    /// Where a loop can put elements that are to be columns, as many as [#hasRoomFor] allows. [#settle] comes next.
    Consumer<@Nullable Object> inlet() {
        if (!hasTriedWriter && count >= MIN_ROWS_OF_A_WRITER) {
            hasTriedWriter = true;
            encoder.writerFor(elements[0]).ifPresent(this::moveTo);
        }
        return writer == null ? this : writer;
    }

    private void moveTo(RowWriter opened) {
        Arrays.asList(elements).subList(0, count).forEach(opened);
        if (!opened.hasMisfits()) {
            writer = opened;
            count = 0;
            scale.reset();
            opened.weighOn(scale);
        }
    }

    /// Takes note of what was put into the [#inlet].
    void settle() {
        if (writer != null && writer.hasMisfits()) {
            moveFrom(writer);
        } else if (writer != null) {
            writer.weighOn(scale);
        }
    }

    private void moveFrom(RowWriter closed) {
        writer = null;
        scale.reset();
        closed.forEach(this);
    }

    private int size() {
        return writer == null ? count : writer.count();
    }

    boolean isEmpty() {
        return size() == 0;
    }

    boolean isFull() {
        return size() == Batch.MAX_ROWS || scale.bytes() >= maxBytes;
    }

    /// Whether that many more elements would fit, going by those that it has.
    boolean hasRoomFor(int more) {
        int size = size();
        return size + more <= Batch.MAX_ROWS && (double) scale.bytes() * (size + more) < (double) maxBytes * size;
    }

    /// Takes out the first elements, or all if they fit a batch. Nothing may be added until it is empty again.
    Rows takeColumns() {
        if (writer != null) {
            Rows all = encoder.encodeIfItFits(writer);
            if (all != null) {
                clear();
                return all;
            }
            moveFrom(writer);
        }
        return advance(encoder.encodeSome(elements, taken, count));
    }

    /// Takes out all the elements, as a column of objects. None may have gone through the [#inlet].
    Rows takeObjects() {
        return advance(
                new Rows(Shape.OBJECT, new Batch(count, List.of(ObjectColumnBuilder.copyOf(elements, count, memory)))));
    }

    private Rows advance(Rows rows) {
        taken += rows.count();
        if (taken == count) {
            clear();
        }
        return rows;
    }

    private void clear() {
        elements = new Object[Math.max(FIRST_CAPACITY, count)];
        taken = 0;
        count = 0;
        writer = null;
        hasTriedWriter = false;
        scale.reset();
    }
}
