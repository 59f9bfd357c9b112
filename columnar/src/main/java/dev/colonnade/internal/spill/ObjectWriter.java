package dev.colonnade.internal.spill;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.ObjectColumn;
import dev.colonnade.internal.column.ObjectColumnBuilder;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.serial.LocalInput;
import dev.colonnade.internal.serial.LocalOutput;
import dev.colonnade.internal.serial.Pins;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Objects, in one object stream for each segment.
///
/// An element that cannot be written never fails a spill: it stays on the heap, and comes back as the same object. If
/// that shows only halfway, its bytes so far are skipped when reading, and a new stream starts after them.
final class ObjectWriter implements ColumnWriter {
    private final ObjectColumn column;
    private final Pins.Builder pins = Pins.Builder.forSpills();

    /// Failing is slow, so after one element fails, the others of its class are not tried.
    private final Set<Class<?>> failedClasses = new HashSet<>();

    private final Map<Integer, Long> abandonedBytesByRow = new HashMap<>();
    private @Nullable Object[] keptByRow = {};
    private @Nullable LocalOutput stream;

    ObjectWriter(ObjectColumn column) {
        this.column = column;
    }

    @Override
    public void write(int from, int to, SegmentOutput output) {
        stream = null;
        for (int row = from; row < to; row++) {
            Object element = column.object(row);
            if (element != null && (failedClasses.contains(element.getClass()) || pins.wouldPin(element))) {
                keep(row, element);
            } else {
                writeOrKeep(row, element, output);
            }
        }
    }

    private void writeOrKeep(int row, @Nullable Object element, SegmentOutput output) {
        long start = output.position();
        try {
            if (stream == null) {
                stream = new LocalOutput(output, pins);
            }
            stream.writeElement(element);
        } catch (DiskException e) {
            throw e;
        } catch (IOException | RuntimeException | StackOverflowError _) {
            stream = null;
            abandonedBytesByRow.put(row, output.position() - start);
            failedClasses.add(requireNonNull(element).getClass());
            keep(row, element);
        }
    }

    private void keep(int row, Object element) {
        if (keptByRow.length == 0) {
            keptByRow = new Object[column.length()];
        }
        keptByRow[row] = element;
    }

    @Override
    public ColumnReader reader() {
        return new ObjectReader(pins.build(), keptByRow, Map.copyOf(abandonedBytesByRow));
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record ObjectReader(Pins pins, @Nullable Object[] keptByRow, Map<Integer, Long> abandonedBytesByRow)
            implements ColumnReader {
        @Override
        public Column read(List<Segment> segments, int rows, MemoryBudget memory) throws IOException {
            try (var builder = new ObjectColumnBuilder(rows, memory)) {
                for (Segment segment : segments) {
                    read(segment, builder);
                }
                try (Column column = builder.build()) {
                    return column.withoutValidity();
                }
            } catch (ClassNotFoundException e) {
                throw new IOException(e);
            }
        }

        private void read(Segment segment, ObjectColumnBuilder builder) throws IOException, ClassNotFoundException {
            LocalInput stream = null;
            for (int row = segment.firstRow(); row < segment.firstRow() + segment.rows(); row++) {
                Object element = keptByRow.length == 0 ? null : keptByRow[row];
                if (element == null) {
                    stream = stream == null ? new LocalInput(segment, pins) : stream;
                    element = stream.readObject();
                } else if (abandonedBytesByRow.containsKey(row)) {
                    segment.take(abandonedBytesByRow.get(row));
                    stream = null;
                }
                builder.append(element);
            }
        }
    }
}
