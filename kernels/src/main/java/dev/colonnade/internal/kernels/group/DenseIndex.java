package dev.colonnade.internal.kernels.group;

import static dev.colonnade.internal.expr.Exprs.apply;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.Range;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import java.util.List;
import java.util.stream.IntStream;

/// For keys in a small range: the slot is computed from the key, like the position in a multi-dimensional array, so
/// the same loop can filter a row, find its slot and update it.
///
/// @param ranges the values that each integer of a key may have
record DenseIndex(List<Range> ranges) implements GroupIndex {
    /// An index for these keys and `needed`. A range that has to grow is given room to grow further, so that a table is
    /// rebuilt only a few times.
    DenseIndex widenedTo(List<Range> needed) {
        return new DenseIndex(IntStream.range(0, ranges.size())
                .mapToObj(field -> withRoom(ranges.get(field), needed.get(field)))
                .toList());
    }

    private static Range withRoom(Range old, Range needed) {
        Range union = old.union(needed);
        long room = (long) Math.min(union.size() / 2, Integer.MAX_VALUE);
        return new Range(
                union.min() < old.min() ? Math.max(union.min(), Long.MIN_VALUE + room) - room : union.min(),
                union.max() > old.max() ? Math.min(union.max(), Long.MAX_VALUE - room) + room : union.max());
    }

    double size() {
        double size = 1;
        for (Range range : ranges) {
            size *= range.size();
        }
        return size;
    }

    boolean covers(List<Range> needed) {
        for (int field = 0; field < needed.size(); field++) {
            if (!ranges.get(field).contains(needed.get(field))) {
                return false;
            }
        }
        return true;
    }

    /// The slot of the only key that some covered ranges allow, or -1 if they allow more.
    int onlySlot(List<Range> needed) {
        long slot = 0;
        for (int field = 0; field < needed.size(); field++) {
            Range key = needed.get(field);
            if (key.min() != key.max()) {
                return -1;
            }
            slot = slot * (long) ranges.get(field).size()
                    + (key.min() - ranges.get(field).min());
        }
        return (int) slot;
    }

    /// Every true offset is small, so all of this can wrap around in 32 bits and still come out right.
    @Override
    public Expr slot(List<Expr> key, int columns) {
        Expr slot = Exprs.of(0);
        int first = 0;
        for (int field = 0; field < ranges.size(); field++) {
            int size = (int) ranges.get(field).size();
            if (size > 1) {
                Expr scaled = slot.isConstant(0) ? slot : apply(Op.MULTIPLY, slot, Exprs.parameter(Type.INT, size));
                slot = apply(Op.ADD, scaled, Exprs.convert(key.get(field), Type.INT));
                first = first * size + (int) ranges.get(field).min();
            }
        }
        return apply(Op.SUBTRACT, slot, Exprs.parameter(Type.INT, first));
    }

    @Override
    public int keyColumns() {
        return ranges.size();
    }

    @Override
    public Column keyColumn(int field, int[] slots, int count, MemoryBudget memory) {
        int step = (int) new DenseIndex(ranges.subList(field + 1, ranges.size())).size();
        int size = (int) ranges.get(field).size();
        long min = ranges.get(field).min();
        boolean isWholeKey = size == (int) size();
        var column = FixedColumn.allocate(DataType.LONG, count, memory);
        for (int index = 0; index < count; index++) {
            int offset = isWholeKey ? slots[index] : size == 1 ? 0 : slots[index] / step % size;
            OffHeap.putLong(column.values() + 8L * index, min + offset);
        }
        return column;
    }

    @Override
    public void clear() {}
}
