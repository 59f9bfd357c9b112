package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.io.PlannedText;
import dev.colonnade.internal.io.TextInput;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A record belongs to the range that holds its first byte.
///
/// @param columns those of the batches
/// @param checked the columns in which a bad value makes its row be skipped, or null if no row may be
record CsvFile(
        TextInput text,
        Header header,
        List<CsvColumn> columns,
        @Nullable List<CsvColumn> checked) implements PlannedText {
    private static final long SAMPLE_BYTES = 64 << 10;

    /// Reads a file as a record's components ask. Empty for a file that has not even a header.
    static Optional<CsvFile> plan(TextInput text, CsvSettings settings, List<ColumnRequest> requests) {
        return HeaderFinder.find(text, settings, requests).map(header -> plan(text, settings, requests, header));
    }

    private static CsvFile plan(TextInput text, CsvSettings settings, List<ColumnRequest> requests, Header header) {
        var names = new ColumnNames(header.names());
        int[] fields = new int[requests.size()];
        var declared = new BitSet();
        for (int index = 0; index < fields.length; index++) {
            fields[index] = names.indexOf(requests.get(index), text.name());
            if (!isText(requests.get(index))) {
                declared.set(fields[index]);
            }
        }
        Profile profile = Profile.sample(text, header, settings, declared, SAMPLE_BYTES);
        List<CsvColumn> columns = IntStream.range(0, fields.length)
                .mapToObj(index -> new CsvColumn(
                        requests.get(index),
                        fields[index],
                        null,
                        profile.mark(fields[index], 0),
                        profile.order(fields[index], 0),
                        isText(requests.get(index)) ? Nulls.named(settings, header) : Nulls.amongValues(settings),
                        CsvColumn.Certain.COMPONENT))
                .toList();
        return new CsvFile(text, header, columns, settings.skipBadRows() ? columns : null);
    }

    private static boolean isText(ColumnRequest request) {
        return request.type() == DataType.STRING || request.type() == DataType.CHAR;
    }

    @Override
    public BatchReader open(long from, long to, BitSet needed, MemoryBudget memory) {
        return new CsvReader(this, from, textEnd(to), needed, memory);
    }
}
