package dev.colonnade.internal.io.parquet;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.io.output.TableFormat;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.schema.FlatLists;
import dev.hardwood.OutputFile;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ColumnBatch;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.WriterConfig;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.List;

/// Hands batches to Hardwood, which gathers a row group on the heap.
final class ParquetWriter implements TableFormat.Writer {
    /// Few enough for statistics to tell groups apart, and for a file to be cut into splits.
    private static final int MOST_GROUP_ROWS = 16 * Batch.MAX_ROWS;

    private static final long LEAST_GROUP_BYTES = 1 << 20;

    private final List<Field> fields;
    private final MemoryBudget memory;

    /// Closed only to finish the file. Until then it holds nothing but heap.
    private final ParquetFileWriter writer;

    ParquetWriter(OutputStream file, List<Field> fields, MemoryBudget memory) {
        this.fields = fields;
        this.memory = memory;
        WriterConfig config = WriterConfig.builder()
                .codec(CompressionCodec.ZSTD)
                .rowGroupTargetRows(MOST_GROUP_ROWS)
                .rowGroupBufferTargetBytes(Math.max(LEAST_GROUP_BYTES, memory.workingBytes()))
                .build();
        try {
            writer = ParquetFileWriter.create(new Sink(Channels.newChannel(file)), schema(fields), config);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static FileSchema schema(List<Field> fields) {
        FileSchema.Builder schema = FileSchema.builder("schema");
        for (Field field : fields) {
            RepetitionType repetition = field.nullable() ? RepetitionType.OPTIONAL : RepetitionType.REQUIRED;
            WrittenType.of(field.type()).declare(field, repetition, schema);
        }
        return schema.build();
    }

    @Override
    public void write(Batch rows) {
        try {
            writer.columnWriter().writeBatch(target -> {
                for (int index = 0; index < fields.size(); index++) {
                    Column given = rows.column(index);
                    try (Column column = fields.get(index).nullable() ? given.share() : given.withoutValidity()) {
                        fill(target, index, column);
                    }
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void fill(ColumnBatch target, int index, Column column) {
        Field field = fields.get(index);
        WrittenType type = WrittenType.of(field.type());
        if (field.type() instanceof ColumnType.NumberList(var element)) {
            try (var lists = FlatLists.of(column, element, memory)) {
                if (column.mayHaveNulls()) {
                    target.list(field.name(), lists.offsets(), WrittenType.validity(column));
                } else {
                    target.list(field.name(), lists.offsets());
                }
                type.fill(target, index, lists.elements());
            }
        } else {
            type.fill(target, index, column);
        }
    }

    @Override
    public void finish() {
        try {
            writer.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {}

    /// Whoever owns the stream commits or discards it.
    private static final class Sink implements OutputFile {
        private final WritableByteChannel channel;
        private long position;

        Sink(WritableByteChannel channel) {
            this.channel = channel;
        }

        @Override
        public void create() {}

        @Override
        public void write(ByteBuffer bytes) throws IOException {
            position += channel.write(bytes);
        }

        @Override
        public long position() {
            return position;
        }

        @Override
        public void close() {}

        @Override
        public void discard() {}
    }
}
