package dev.colonnade.internal.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.colonnade.internal.schema.ColumnType;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// What the user has said about CSV files. Whatever is null is found out from each file.
///
/// @param skipLines how many lines lie above the table
/// @param encoding the canonical name of a charset
/// @param nulls the spellings of null besides an empty field, in place of the usual ones
/// @param types by column name
public record CsvSettings(
        @Nullable Character delimiter,
        @Nullable Boolean header,
        @Nullable Integer skipLines,
        String encoding,
        @Nullable DecimalMark decimalMark,
        @Nullable DayOrder dateOrder,
        @Nullable List<String> nulls,
        Map<String, ColumnType> types,
        boolean skipBadRows,
        boolean escapeFormulas)
        implements Serializable {
    public static final CsvSettings DEFAULT =
            new CsvSettings(null, null, null, UTF_8.name(), null, null, null, Map.of(), false, false);

    /// A copy with what `change` sets.
    public CsvSettings with(Consumer<Draft> change) {
        var draft = new Draft(this);
        change.accept(draft);
        return draft.settings();
    }

    /// Settings while they are being changed.
    public static final class Draft {
        public @Nullable Character delimiter;
        public @Nullable Boolean header;
        public @Nullable Integer skipLines;
        public String encoding;
        public @Nullable DecimalMark decimalMark;
        public @Nullable DayOrder dateOrder;
        public @Nullable List<String> nulls;
        public final Map<String, ColumnType> types;
        public boolean skipBadRows;
        public boolean escapeFormulas;

        private Draft(CsvSettings from) {
            delimiter = from.delimiter;
            header = from.header;
            skipLines = from.skipLines;
            encoding = from.encoding;
            decimalMark = from.decimalMark;
            dateOrder = from.dateOrder;
            nulls = from.nulls;
            types = new HashMap<>(from.types);
            skipBadRows = from.skipBadRows;
            escapeFormulas = from.escapeFormulas;
        }

        private CsvSettings settings() {
            return new CsvSettings(
                    delimiter,
                    header,
                    skipLines,
                    encoding,
                    decimalMark,
                    dateOrder,
                    nulls,
                    Map.copyOf(types),
                    skipBadRows,
                    escapeFormulas);
        }
    }
}
