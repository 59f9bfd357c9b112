package dev.colonnade.internal.spill;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.memory.Buffer;
import dev.colonnade.internal.memory.Counted;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Scope;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32C;

/// A batch in a [SpillFile]. Safe to read from several threads at once.
///
/// Its segments lie end to end, each with its rows of every column, and an empty one takes no bytes. All that describes
/// them stays here on the heap, so the file holds nothing that a checksum does not cover.
///
/// ```
/// | segment 0: column 0, column 1, ... | segment 1: column 0, column 1, ... | ...
/// ^ positions[0]                       ^ positions[1]
/// ```
public final class Spilled extends Counted {
    private final SpillFile file;
    private final List<ColumnReader> columns;
    private final int[] offsets;
    private final long[] positions;
    private final int[] checksums;

    /// Takes over a hold on the file.
    Spilled(SpillFile file, List<ColumnReader> columns, int[] offsets, long[] positions, int[] checksums) {
        this.file = file;
        this.columns = columns;
        this.offsets = offsets;
        this.positions = positions;
        this.checksums = checksums;
    }

    /// Adds a holder, who must close it too.
    public Spilled share() {
        addHolder();
        return this;
    }

    /// The bytes on disk.
    public long bytes() {
        return positions[checksums.length] - positions[0];
    }

    /// The rows of the segments from `fromSegment` up to `toSegment`. Their bytes on disk take memory too, until this
    /// returns.
    ///
    /// @throws DamagedSpillException if they cannot be read back as they were written
    public Batch read(int fromSegment, int toSegment, MemoryBudget memory) {
        Objects.checkFromToIndex(fromSegment, toSegment, checksums.length);
        try (Buffer buffer = memory.allocate(positions[toSegment] - positions[fromSegment]);
                var scope = new Scope()) {
            List<Segment> segments = load(fromSegment, toSegment, buffer.address());
            int rows = offsets[toSegment] - offsets[fromSegment];
            List<Column> read = new ArrayList<>(columns.size());
            for (ColumnReader reader : columns) {
                Column column = reader.read(segments, rows, memory);
                read.add(column == Column.UNREAD ? column : scope.add(column));
            }
            return scope.handOver(new Batch(rows, read));
        } catch (IOException e) {
            throw new DamagedSpillException(file.disk(), e);
        }
    }

    /// Reads the segments to `address` and checks them. Returns those that have rows.
    private List<Segment> load(int fromSegment, int toSegment, long address) throws IOException {
        long start = positions[fromSegment];
        ByteBuffer bytes = OffHeap.asByteBuffer(address, positions[toSegment] - start);
        if (bytes.hasRemaining()) {
            file.read(start, bytes);
        }
        List<Segment> segments = new ArrayList<>();
        var checksum = new CRC32C();
        for (int segment = fromSegment; segment < toSegment; segment++) {
            int from = (int) (positions[segment] - start);
            int to = (int) (positions[segment + 1] - start);
            checksum.reset();
            checksum.update(bytes.limit(to).position(from));
            if ((int) checksum.getValue() != checksums[segment]) {
                throw new IOException("a checksum does not match");
            }
            int rows = offsets[segment + 1] - offsets[segment];
            if (rows > 0) {
                segments.add(new Segment(offsets[segment], rows, address + from, address + to));
            }
        }
        return segments;
    }

    @Override
    protected void free() {
        file.close();
    }
}
