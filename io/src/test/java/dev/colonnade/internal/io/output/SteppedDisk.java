package dev.colonnade.internal.io.output;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// A disk that says what it is about to do, and may lack the exchange.
final class SteppedDisk extends Disk {
    interface Listener {
        void before(int step, String operation) throws IOException;
    }

    private final boolean exchanges;
    private final Listener listener;
    private int steps;

    SteppedDisk(boolean exchanges, Listener listener) {
        this.exchanges = exchanges;
        this.listener = listener;
    }

    /// What replacing `path` takes.
    static List<String> operations(Path path, boolean exchanges) {
        List<String> operations = new ArrayList<>();
        Jobs.writeOld(path);
        Jobs.writeNew(path, new SteppedDisk(exchanges, (_, operation) -> operations.add(operation)));
        return operations;
    }

    @Override
    void createFolder(Path folder) throws IOException {
        listener.before(steps++, "create");
        super.createFolder(folder);
    }

    @Override
    void rename(Path source, Path target) throws IOException {
        listener.before(steps++, "rename " + source.getFileName());
        super.rename(source, target);
    }

    @Override
    boolean exchange(Path first, Path second) throws IOException {
        listener.before(steps++, "exchange");
        return exchanges && super.exchange(first, second);
    }

    @Override
    void force(Path folder) throws IOException {
        listener.before(steps++, "force " + folder.getFileName());
        super.force(folder);
    }

    @Override
    void delete(Path path) throws IOException {
        listener.before(steps++, "delete");
        super.delete(path);
    }
}
