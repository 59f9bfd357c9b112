package dev.colonnade.internal.spill;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.memory.Counted;
import dev.colonnade.internal.memory.Scope;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A temporary file that batches are appended to. It is created by the first write, and deleted when it and all its
/// [Spilled] batches are closed.
///
/// Safe to share between threads. Writers take turns, and readers wait for nobody.
public final class SpillFile extends Counted {
    private final Disk disk;
    private volatile @Nullable DiskFile file;
    private long end;

    public SpillFile(Disk disk) {
        this.disk = disk;
    }

    /// Writes a batch in segments, and takes nothing from the memory budget to do so. After a failure the file is as it
    /// was before.
    ///
    /// @param offsets segment `s` has the rows from `offsets[s]` up to `offsets[s + 1]`
    /// @throws DiskException if the disk refuses
    public Spilled write(Batch batch, int[] offsets) {
        addHolder();
        try (var scope = new Scope()) {
            scope.add(this);
            return scope.handOver(append(batch, offsets.clone()));
        }
    }

    private synchronized Spilled append(Batch batch, int[] offsets) {
        List<ColumnWriter> writers =
                batch.columns().stream().map(ColumnWriter::of).toList();
        long[] positions = new long[offsets.length];
        int[] checksums = new int[offsets.length - 1];
        positions[0] = end;
        try (var output = new SegmentOutput(disk, open(), end)) {
            for (int segment = 0; segment < checksums.length; segment++) {
                int from = offsets[segment];
                int to = offsets[segment + 1];
                Objects.checkFromToIndex(from, to, batch.rows());
                if (from < to) {
                    writers.forEach(writer -> writer.write(from, to, output));
                    checksums[segment] = output.endSegment();
                }
                positions[segment + 1] = output.position();
            }
            output.drain();
            end = output.position();
        }
        return new Spilled(this, writers.stream().map(ColumnWriter::reader).toList(), offsets, positions, checksums);
    }

    public synchronized long length() {
        return end;
    }

    private DiskFile open() {
        DiskFile opened = file;
        if (opened == null) {
            try {
                file = opened = disk.create();
            } catch (UncheckedIOException e) {
                throw new DiskException(disk, requireNonNull(e.getCause()));
            }
        }
        return opened;
    }

    void read(long position, ByteBuffer target) throws IOException {
        requireNonNull(file).read(position, target);
    }

    Disk disk() {
        return disk;
    }

    @Override
    protected void free() {
        DiskFile opened = file;
        if (opened != null) {
            opened.close();
        }
    }
}
