package dev.colonnade.internal.table;

import dev.colonnade.internal.arrow.ArrowMemory;
import dev.colonnade.internal.arrow.ImportedVectors;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.io.arrow.MemoryTable;
import dev.colonnade.internal.memory.Scope;
import java.io.IOException;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;

/// Makes tables of Arrow's vectors. A query that does not come here, or to [TableReader], loads none of their classes.
public final class ArrowImports {
    private ArrowImports() {}

    public static FileTable of(Engine engine, VectorSchemaRoot root) {
        return engine.withMemory((memory, _) -> {
            var vectors = new ImportedVectors(root.getSchema(), new DictionaryProvider.MapDictionaryProvider(), memory);
            return table(engine, vectors, () -> vectors.add(root));
        });
    }

    public static FileTable of(Engine engine, ArrowReader reader) {
        return engine.withMemory((memory, _) -> {
            try {
                VectorSchemaRoot root = reader.getVectorSchemaRoot();
                var vectors = new ImportedVectors(root.getSchema(), reader, memory);
                return table(engine, vectors, () -> {
                    while (reader.loadNextBatch()) {
                        vectors.add(root);
                        // A reader that fills its vectors again must do so in other buffers.
                        root.clear();
                    }
                });
            } catch (IOException e) {
                throw unreadable(e);
            }
        });
    }

    public static FileTable of(Engine engine, ArrowArrayStream stream) {
        return engine.withMemory((memory, lease) -> {
            try (var reader = new ForeignStreamReader(stream, new ArrowMemory(memory, lease).allocator())) {
                return of(engine, reader);
            } catch (IOException e) {
                throw unreadable(e);
            }
        });
    }

    private interface Filling {
        void run() throws IOException;
    }

    /// Takes over the vectors.
    private static FileTable table(Engine engine, ImportedVectors vectors, Filling filling) {
        try (var scope = new Scope()) {
            scope.add(vectors);
            filling.run();
            var table = new MemoryTable(vectors.fields(), vectors.batches());
            engine.keepWith(table.user(), vectors);
            return scope.handOver(table);
        } catch (IOException | IllegalArgumentException e) {
            throw unreadable(e);
        }
    }

    private static InputException unreadable(Exception cause) {
        return new InputException("Cannot read the Arrow data. " + cause.getMessage() + ".", cause);
    }
}
