package dev.colonnade.internal.kernels.group;

import dev.colonnade.internal.column.GrowingBuffer;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.kernels.loop.StateLayout;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;
import java.util.List;

/// The running value of each slot, in a [StateLayout]. The last field of a table's says whether a row reached it.
final class Accumulators implements Resource {
    private final List<Expr> empty;
    private final StateLayout layout;
    private final int stride;
    private final GrowingBuffer buffer;
    private int count;

    /// @param empty a constant for each field
    Accumulators(List<Expr> empty, MemoryBudget memory) {
        this.empty = empty;
        this.layout = StateLayout.of(empty);
        this.stride = layout.stride();
        this.buffer = new GrowingBuffer(0, memory);
    }

    int count() {
        return count;
    }

    long bytes() {
        return (long) stride * count;
    }

    int stride() {
        return stride;
    }

    /// The fields of the value, without the flag.
    int fields() {
        return empty.size() - 1;
    }

    long address(int slot) {
        return buffer.address() + (long) stride * slot;
    }

    /// Adds empty accumulators until there are `slots`: one field by field, and the rest by doubling that.
    void extendTo(int slots) {
        long end = buffer.reserve((long) stride * slots) + (long) stride * slots;
        long first = address(count);
        if (first < end) {
            for (int field = 0; field < empty.size(); field++) {
                layout.write(first, field, empty.get(field).bits());
            }
            for (long filled = stride; first + filled < end; filled *= 2) {
                OffHeap.copy(first, first + filled, Math.min(filled, end - first - filled));
            }
        }
        count = slots;
    }

    /// Whether a row has reached the slot.
    boolean isOccupied(int slot) {
        return OffHeap.getInt(address(slot + 1) - Integer.BYTES) != 0;
    }

    /// Writes the slots from `from` up to `to` that a row has reached to `slots`, and returns how many there are.
    int occupied(int from, int to, int[] slots) {
        long flags = address(1) - Integer.BYTES;
        int found = 0;
        for (int slot = from; slot < to; slot++) {
            slots[found] = slot;
            found += OffHeap.getInt(flags + (long) stride * slot);
        }
        return found;
    }

    /// The address of a field of slot 0. Eight bytes can be read there, since the flag follows.
    long fieldAddress(int field) {
        return address(0) + layout.offset(field);
    }

    /// Takes a field of every slot from accumulators that have it with the same type.
    void copyField(int field, Accumulators source) {
        long from = source.fieldAddress(field);
        long to = fieldAddress(field);
        long step = source.stride;
        boolean isLong = layout.fields().get(field).width() == Long.BYTES;
        for (long slot = 0; slot < count; slot++) {
            if (isLong) {
                OffHeap.putLong(to + stride * slot, OffHeap.getLong(from + step * slot));
            } else {
                OffHeap.putInt(to + stride * slot, OffHeap.getInt(from + step * slot));
            }
        }
    }

    /// Adds to a long field of every slot what other accumulators have there as an int.
    void addInts(int field, Accumulators source) {
        long from = source.fieldAddress(field);
        long to = fieldAddress(field);
        for (long slot = 0; slot < count; slot++) {
            long sum = to + stride * slot;
            OffHeap.putLong(sum, OffHeap.getLong(sum) + OffHeap.getInt(from + source.stride * slot));
        }
    }

    /// Marks the slots as occupied in which an int field of other accumulators is above zero.
    void occupyWhere(int field, Accumulators source) {
        long from = source.fieldAddress(field);
        long to = fieldAddress(fields());
        for (long slot = 0; slot < count; slot++) {
            long flag = to + stride * slot;
            OffHeap.putInt(flag, OffHeap.getInt(flag) | -OffHeap.getInt(from + source.stride * slot) >>> 31);
        }
    }

    @Override
    public void close() {
        buffer.close();
        count = 0;
    }
}
