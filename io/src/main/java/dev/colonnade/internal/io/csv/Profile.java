package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.io.TextInput;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// What is known of one file: its header, and the traits of the values seen. From those that can be read only one way
/// it tells how the file writes numbers and dates: `1,5` settles what `1,234` is, and `13/02/2024` what `01/02/2024`
/// is. That happens before the file is split, so that all splits agree.
final class Profile {
    private static final long TAIL_BYTES = 64 << 10;
    /// How far a value is looked for that settles a column whose type is declared.
    private static final long MOST_BYTES_IN_DOUBT = 16 << 20;

    private static final long RANGE_BYTES = 16 << 20;

    private final TextInput input;
    private final Header header;
    private final CsvSettings settings;
    private final BitSet declared;
    private final int[] traits;
    private final boolean complete;
    /// The marks and orders that the columns of numbers and times have shown, all together.
    private final int conventions;

    private Profile(
            TextInput input, Header header, CsvSettings settings, BitSet declared, int[] traits, boolean complete) {
        this.input = input;
        this.header = header;
        this.settings = settings;
        this.declared = declared;
        this.traits = traits;
        this.complete = complete;
        int shown = 0;
        for (int field = 0; field < traits.length; field++) {
            boolean isText = Traits.any(traits[field], Traits.WORDS | Traits.CONFLICT) || isMarkedAsText(field);
            shown |= isText && !declared.get(field) ? 0 : traits[field];
        }
        // Between commas, a quoted `1,2` is as likely a list as a number, so there it has no say on other columns.
        this.conventions = shown & (Traits.ORDERS | (header.delimiter() == ',' ? Traits.POINT : Traits.MARKS));
    }

    /// Looks at about `bytes` at the start of a file, and at its end.
    ///
    /// @param declared the fields that have a type other than text, whatever they hold
    static Profile sample(TextInput input, Header header, CsvSettings settings, BitSet declared, long bytes) {
        var survey = new Survey(input, header, settings, declared, new int[header.width()]);
        long seen = header.end() + bytes;
        boolean complete = survey.add(0, Math.min(seen, input.end()));
        if (!complete && input.isPlain()) {
            long tail = Math.max(seen, input.end() - Math.min(bytes, TAIL_BYTES));
            survey.add(tail, input.end());
            complete = tail == seen;
        }
        var profile = new Profile(input, header, settings, declared, survey.traits(), complete);
        return !complete && bytes < MOST_BYTES_IN_DOUBT && declared.stream().anyMatch(profile::isInDoubt)
                ? sample(input, header, settings, declared, Math.min(16 * bytes, MOST_BYTES_IN_DOUBT))
                : profile;
    }

    /// Looks at every value, on all cores where the file can be cut.
    Profile completed() {
        if (complete) {
            return this;
        }
        long step = input.isPlain() ? RANGE_BYTES : input.end();
        int[] all = LongStream.range(0, Math.ceilDiv(input.end(), step))
                .parallel()
                .mapToObj(range -> {
                    var survey = new Survey(input, header, settings, declared, traits);
                    survey.add(range * step, Math.min(input.end(), (range + 1) * step));
                    return survey.traits();
                })
                .reduce(Profile::then)
                .orElseThrow();
        return new Profile(input, header, settings, declared, all, true);
    }

    private static int[] then(int[] earlier, int[] later) {
        return IntStream.range(0, earlier.length)
                .map(field -> Traits.then(earlier[field], later[field]))
                .toArray();
    }

    TextInput input() {
        return input;
    }

    Header header() {
        return header;
    }

    boolean isComplete() {
        return complete;
    }

    int traits(int field) {
        return isMarkedAsText(field) && !Traits.any(traits[field], Traits.WORDS)
                ? traits[field] | Traits.TEXT
                : traits[field];
    }

    private boolean isMarkedAsText(int field) {
        return header.quotesMarkText() && (traits[field] & (Traits.QUOTED | Traits.BARE)) == Traits.QUOTED;
    }

    private boolean isInDoubt(int field) {
        DecimalMark mark = mark(field, 0);
        int ambiguous =
                (mark == DecimalMark.POINT || mark == DecimalMark.COMMA ? 0 : Traits.LONE_POINT | Traits.LONE_COMMA)
                        | (order(field, 0) == DayOrder.UNKNOWN ? Traits.EITHER_ORDER : 0);
        return Traits.any(traits[field], ambiguous);
    }

    /// @param elsewhere the traits of the same column in other files
    DecimalMark mark(int field, int elsewhere) {
        if (settings.decimalMark() != null) {
            return settings.decimalMark();
        }
        // Files with other delimiters come from other places.
        int shown = shown(
                field,
                Traits.MARKS,
                Traits.LONE_POINT | Traits.LONE_COMMA,
                header.delimiter() == ',' ? elsewhere & Traits.POINT : elsewhere);
        if (shown != 0) {
            return shown == Traits.POINT ? DecimalMark.POINT : DecimalMark.COMMA;
        }
        // Semicolons separate fields mostly where commas mark decimals.
        return header.delimiter() == ';' ? DecimalMark.UNKNOWN : DecimalMark.PROBABLY_POINT;
    }

    DayOrder order(int field, int elsewhere) {
        if (settings.dateOrder() != null) {
            return settings.dateOrder();
        }
        int shown = shown(field, Traits.ORDERS, Traits.EITHER_ORDER, elsewhere);
        return shown == 0 ? DayOrder.UNKNOWN : shown == Traits.DAY_FIRST ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST;
    }

    /// The one of two `ways` that a field has shown, or else, if it has an `ambiguous` value, the one that the file's
    /// other columns agree on, or else the other files. Zero if there is none.
    private int shown(int field, int ways, int ambiguous, int elsewhere) {
        if (Traits.any(traits[field], ways) || !Traits.any(traits[field], ambiguous)) {
            return traits[field] & ways;
        }
        int others = (Traits.any(conventions, ways) ? conventions : elsewhere) & ways;
        return others == ways ? 0 : others;
    }
}
