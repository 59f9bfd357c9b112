package dev.colonnade.internal.io;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.Constants;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.memory.MemoryBudget;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A scan with more columns, each of which has one value for each file.
///
/// @param keys by their positions in the result. The columns of `scan` fill the others.
record KeyedScan(FileScan scan, Map<Integer, Values> keys) implements FileScan {
    /// @param byFile as [Constants#column] takes them
    record Values(DataType type, Map<String, Object> byFile) implements Serializable {}

    @Override
    public List<DataType> types() {
        List<DataType> types = new ArrayList<>(scan.types());
        new TreeMap<>(keys).forEach((position, key) -> types.add(position, key.type));
        return types;
    }

    @Override
    public List<String> hosts(int split) {
        return scan.hosts(split);
    }

    @Override
    public int splitCount() {
        return scan.splitCount();
    }

    @Override
    public long roughRows() {
        return scan.roughRows();
    }

    private int positionInScan(int position) {
        return position
                - (int) keys.keySet().stream().filter(key -> key < position).count();
    }

    @Override
    public Reader open(int split, BitSet needed, MemoryBudget memory) {
        int[] sources =
                IntStream.range(0, types().size()).map(this::positionInScan).toArray();
        var read = new BitSet();
        needed.stream()
                .filter(position -> !keys.containsKey(position))
                .forEach(position -> read.set(sources[position]));
        Reader reader = scan.open(split, read, memory);
        return new Reader() {
            @Override
            public @Nullable Batch next() {
                try (Batch batch = reader.next()) {
                    return batch == null
                            ? null
                            : Batch.generate(batch.rows(), sources.length, position -> column(batch, position));
                }
            }

            private Column column(Batch batch, int position) {
                if (!needed.get(position)) {
                    return Column.UNREAD;
                }
                Values key = keys.get(position);
                return key == null
                        ? batch.column(sources[position]).share()
                        : Constants.column(key.type, key.byFile.get(file()), batch.rows(), memory);
            }

            @Override
            public String file() {
                return reader.file();
            }

            @Override
            public Map<String, Long> skippedRows() {
                return reader.skippedRows();
            }

            @Override
            public void close() {
                reader.close();
            }
        };
    }
}
