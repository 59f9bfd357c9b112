package dev.colonnade;

import dev.colonnade.internal.spill.Disk;
import dev.colonnade.internal.spill.DiskFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/// Real files that a test can watch, damage and fill up.
final class FaultyDisk implements Disk {
    enum Damage {
        FLIPPED,
        TRUNCATED,
        LOST
    }

    /// Decides about each write, which count from 0.
    interface Plan {
        Optional<Damage> beforeWrite(int number) throws IOException;
    }

    static final Plan SOUND = _ -> Optional.empty();

    volatile Plan plan = SOUND;
    final AtomicInteger writes = new AtomicInteger();
    final AtomicInteger damagedReads = new AtomicInteger();

    private final Disk real = Disk.in(Path.of(System.getProperty("java.io.tmpdir")));
    private final Set<File> open = ConcurrentHashMap.newKeySet();

    static Plan once(int write, Damage damage) {
        return number -> Optional.of(damage).filter(_ -> number == write);
    }

    static Plan fullFrom(int write) {
        return number -> {
            if (number >= write) {
                throw new IOException("No space left on device");
            }
            return Optional.empty();
        };
    }

    int openFiles() {
        return open.size();
    }

    /// Damages the first write of each file that is open now.
    void damageFiles(Damage damage) {
        open.forEach(file -> file.faults.add(new Fault(0, 1, damage)));
    }

    @Override
    public DiskFile create() {
        var file = new File(real.create());
        open.add(file);
        return file;
    }

    @Override
    public String toString() {
        return "/scratch";
    }

    private record Fault(long from, long to, Damage damage) {}

    private final class File implements DiskFile {
        final DiskFile file;
        final List<Fault> faults = new CopyOnWriteArrayList<>();

        File(DiskFile file) {
            this.file = file;
        }

        @Override
        public void write(long position, ByteBuffer bytes) throws IOException {
            long end = position + bytes.remaining();
            plan.beforeWrite(writes.getAndIncrement())
                    .ifPresent(damage -> faults.add(new Fault(position, end, damage)));
            file.write(position, bytes);
        }

        @Override
        public void read(long position, ByteBuffer target) throws IOException {
            int start = target.position();
            long end = position + target.remaining();
            file.read(position, target);
            for (Fault fault : faults) {
                if (fault.from() < end && position < fault.to()) {
                    damagedReads.incrementAndGet();
                    int at = start + (int) Math.max(0, fault.from() - position);
                    switch (fault.damage()) {
                        case FLIPPED -> target.put(at, (byte) ~target.get(at));
                        case TRUNCATED -> throw new EOFException("the file ends too early");
                        case LOST -> throw new IOException("Input/output error");
                    }
                    return;
                }
            }
        }

        @Override
        public void close() {
            open.remove(this);
            file.close();
        }
    }
}
