package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.TextInput;
import java.util.BitSet;
import java.util.function.Predicate;

/// Gathers the [Traits] of each column from stretches of a file, for one thread.
final class Survey {
    private final TextInput input;
    private final Header header;
    private final BitSet declared;
    private final Nulls nulls;
    private final Predicate<Cell> isNull;
    private final Classifier classifier = new Classifier();
    private final Cell cell = new Cell();
    private final int[] traits;
    private long[] discarded = {};

    /// @param declared the fields that have a type other than text, whatever they hold
    /// @param known the traits so far
    Survey(TextInput input, Header header, CsvSettings settings, BitSet declared, int[] known) {
        this.input = input;
        this.header = header;
        this.declared = declared;
        this.nulls = Nulls.amongValues(settings);
        this.isNull = nulls.matcher();
        this.traits = known.clone();
    }

    int[] traits() {
        return traits;
    }

    /// Takes in the records that start from `from` up to `to`, and returns whether there are none after them.
    boolean add(long from, long to) {
        try (var scanner = new RecordScanner(input, header.delimiter())) {
            RecordStarts.seek(scanner, header.end(), from, to);
            while (scanner.hasMore(to)) {
                scanner.scan(Integer.MAX_VALUE, to);
                int records = scanner.dropOtherWidths(header.width());
                for (int field = 0; field < traits.length; field++) {
                    add(scanner, records, field);
                }
            }
            return !scanner.hasMore(input.end());
        } catch (MalformedRecord _) {
            // Nothing after it will be read. The reader that comes to this record reports it, in its turn.
            return true;
        }
    }

    private void add(RecordScanner scanner, int records, int field) {
        if (discarded.length < records) {
            discarded = new long[records];
        }
        CommonSpellings known = knownSpellings(field);
        for (int record = 0; declared.get(field) || !Traits.any(traits[field], Traits.TEXT); record++) {
            record = known.parse(scanner, record, records, discarded);
            if (record == records) {
                return;
            }
            cell.set(scanner, record, field, true).trim();
            int more = cell.length() == 0 || isNull.test(cell) ? 0 : classifier.traits(cell) | quoting();
            if (Traits.any(more, ~traits[field])) {
                traits[field] = Traits.then(traits[field], more);
                known = knownSpellings(field);
            }
        }
    }

    private int quoting() {
        return !cell.quoted ? Traits.BARE : cell.contains(header.delimiter()) ? 0 : Traits.QUOTED;
    }

    /// A loop that passes quickly over values that would show nothing new.
    private CommonSpellings knownSpellings(int field) {
        int known = Traits.any(traits[field], Traits.BARE) ? traits[field] : 0;
        DecimalMark mark = Traits.any(known, Traits.COMMA) ? DecimalMark.COMMA : DecimalMark.POINT;
        DataType type = DataType.STRING;
        if (Traits.any(known, Traits.FRACTION) && Traits.any(known, Traits.MARKS)) {
            type = DataType.DOUBLE;
        } else if (Traits.any(known, Traits.INTEGER)) {
            type = DataType.LONG;
        } else if (Traits.any(known, Traits.DATE)) {
            type = DataType.DATE;
        }
        return new CommonSpellings(field, type, null, mark, Traits.any(known, Traits.DIGITS));
    }
}
