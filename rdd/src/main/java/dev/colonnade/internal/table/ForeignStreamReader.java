package dev.colonnade.internal.table;

import dev.colonnade.internal.memory.OffHeap;
import java.io.IOException;
import java.util.stream.LongStream;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.ArrowSchema;
import org.apache.arrow.c.CDataDictionaryProvider;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/// Reads a stream of Arrow's C interface, and releases it when closed. Arrow's own reader ignores an array's offset,
/// and so gives the wrong rows of a slice. This one refuses it.
final class ForeignStreamReader extends ArrowReader {
    private final ArrowArrayStream stream;
    private final CDataDictionaryProvider provider = new CDataDictionaryProvider();

    ForeignStreamReader(ArrowArrayStream stream, BufferAllocator allocator) throws IOException {
        super(allocator);
        if (stream.snapshot().release == 0) {
            throw new IOException("The stream is empty or has been released");
        }
        this.stream = stream;
    }

    @Override
    protected Schema readSchema() throws IOException {
        try (ArrowSchema schema = ArrowSchema.allocateNew(allocator)) {
            stream.getSchema(schema);
            return Data.importSchema(allocator, schema, provider);
        }
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        try (ArrowArray array = ArrowArray.allocateNew(allocator)) {
            array.markReleased();
            stream.getNext(array);
            if (array.snapshot().release == 0) {
                return false;
            }
            if (hasOffset(array.memoryAddress())) {
                array.release();
                throw new IOException(
                        "An array is a slice with an offset, which is not supported. Have its producer copy it");
            }
            Data.importIntoVectorSchemaRoot(allocator, array, getVectorSchemaRoot(), provider);
            return true;
        }
    }

    private static boolean hasOffset(long address) {
        ArrowArray.Snapshot array = ArrowArray.wrap(address).snapshot();
        return array.offset != 0
                || (array.dictionary != 0 && hasOffset(array.dictionary))
                || LongStream.range(0, array.n_children)
                        .anyMatch(child -> hasOffset(OffHeap.getLong(array.children + Long.BYTES * child)));
    }

    @Override
    public Dictionary lookup(long id) {
        return provider.lookup(id);
    }

    @Override
    public long bytesRead() {
        return 0;
    }

    @Override
    protected void closeReadSource() {
        provider.close();
        stream.release();
    }
}
