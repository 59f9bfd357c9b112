package dev.colonnade.internal.io.arrow;

import dev.colonnade.internal.arrow.ArrayData;
import dev.colonnade.internal.arrow.ArrayReader;
import dev.colonnade.internal.arrow.ArrowDictionary;
import dev.colonnade.internal.arrow.ArrowTypes;
import dev.colonnade.internal.arrow.Lease;
import dev.colonnade.internal.arrow.VectorBatches;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Scope;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/// Reads the needed columns of some record batches, one record batch at a time.
final class IpcReader implements BatchReader {
    private final IpcFile file;
    private final Iterator<Ipc.Block> blocks;
    private final BitSet needed;
    private final MemoryBudget memory;
    private final Scope ofFile = new Scope();
    private final Scope ofBatch = new Scope();
    private final Ipc ipc;

    /// The messages that make up each dictionary so far. They are read when a needed column first uses them.
    private final Map<Long, List<Ipc.Block>> dictionaryBlocks = new HashMap<>();

    private final Map<Long, ArrowDictionary> dictionaries = new HashMap<>();
    private @Nullable List<Field> schema;
    private @Nullable BatchReader current;

    IpcReader(IpcFile file, List<Ipc.Block> blocks, BitSet needed, MemoryBudget memory) {
        this.file = file;
        this.blocks = blocks.iterator();
        this.needed = needed;
        this.memory = memory;
        this.ipc = ofFile.add(new Ipc(file.input()));
    }

    @Override
    public @Nullable Batch next() {
        return ipc.<@Nullable Batch>call(this::read);
    }

    private @Nullable Batch read() {
        while (true) {
            Batch batch = current == null ? null : current.next();
            if (batch != null || !blocks.hasNext()) {
                return batch;
            }
            current = null;
            ofBatch.close();
            Ipc.Block block = blocks.next();
            if (block.dictionary() != null) {
                note(block, block.dictionary());
            } else if (block.rows() > 0) {
                current = new VectorBatches(arrays(block), block.rows(), memory);
            }
        }
    }

    private void note(Ipc.Block block, long id) {
        if (!block.isDelta()) {
            dictionaryBlocks.remove(id);
        }
        dictionaryBlocks.computeIfAbsent(id, _ -> new ArrayList<>()).add(block);
        ArrowDictionary stale = dictionaries.remove(id);
        if (stale != null) {
            ofFile.closeEarly(stale);
        }
    }

    private List<@Nullable ArrayReader> arrays(Ipc.Block block) {
        if (schema == null) {
            schema = ipc.schema();
        }
        var body = new Body(ipc, block, memory);
        Set<Integer> wanted = needed.stream().mapToObj(file.columns()::get).collect(Collectors.toSet());
        Map<Integer, ArrayReader> arrays = new HashMap<>();
        for (int position = 0; arrays.size() < wanted.size(); position++) {
            Field field = schema.get(position);
            if (wanted.contains(position)) {
                ArrayData data = body.read(field, ofBatch.add(new Lease()));
                arrays.put(position, new ArrayReader(data, dictionary(field), memory));
            } else {
                body.skip(field);
            }
        }
        return file.columns().stream().<@Nullable ArrayReader>map(arrays::get).toList();
    }

    private @Nullable ArrowDictionary dictionary(Field field) {
        return field.getDictionary() == null
                ? null
                : dictionaries.computeIfAbsent(field.getDictionary().getId(), id -> ofFile.add(load(id, field)));
    }

    private ArrowDictionary load(long id, Field field) {
        var plain = new Field(field.getName(), FieldType.nullable(field.getType()), field.getChildren());
        try (var scope = new Scope()) {
            List<Column> parts = new ArrayList<>();
            for (Ipc.Block block : dictionaryBlocks.getOrDefault(id, List.of())) {
                ArrayData data = new Body(ipc, block, memory).read(plain, scope.add(new Lease()));
                parts.add(scope.add(new ArrayReader(data, null, memory).readAll()));
            }
            return new ArrowDictionary(ArrowTypes.columnType(plain).shape().type(), parts, memory);
        }
    }

    @Override
    public void close() {
        try (ofFile) {
            ofBatch.close();
        }
    }
}
