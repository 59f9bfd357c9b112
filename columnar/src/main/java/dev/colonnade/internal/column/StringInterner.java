package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Numbers distinct strings from 0, off the heap, so that tables and kernels see only integers.
///
/// While each column's dictionary is the last one or a continuation of it, the interner adopts it: codes pass through
/// and nothing is hashed. The entries of any other dictionary are hashed once each, when a row first uses them.
public final class StringInterner implements Resource {
    private static final int ABSENT = -1;

    private static final int UNKNOWN = -1;

    private static final int LISTED = -2;

    private final MemoryBudget memory;
    private final StringTable table;

    /// The entries as a column: an adopted dictionary, or those of the table once [#entries] has frozen them.
    private @Nullable StringColumn frozen;

    private @Nullable StringColumn foreign;
    /// For each entry of the foreign dictionary, its code less [#ABSENT], or else [#UNKNOWN].
    private int[] codeOfForeignEntry = new int[0];

    /// Whether some of those may be absent, which the next new string could change.
    private boolean mayHaveNotedAbsent;

    public StringInterner(MemoryBudget memory) {
        this.memory = memory;
        this.table = new StringTable(memory);
    }

    /// The same strings, as codes into a dictionary of their own.
    public static DictionaryColumn toDictionary(Column strings, MemoryBudget memory) {
        try (var interner = new StringInterner(memory);
                FixedColumn codes = interner.encode(strings)) {
            return interner.decode(codes);
        }
    }

    /// The code of each row, with the column's own nulls. The code under a null is in range, but arbitrary.
    /// The codes are ints, or the [NarrowInts] of a dictionary that is adopted.
    public FixedColumn encode(Column values) {
        if (values instanceof DictionaryColumn dictionary && canAdopt(dictionary.entries())) {
            adopt(dictionary.entries());
        }
        return codes(values, true);
    }

    /// Whether the codes so far mean the same in a dictionary that is new to this interner.

    private boolean canAdopt(StringColumn entries) {
        return size() == 0
                || (frozen != null
                        && !entries.equals(frozen)
                        && !entries.equals(foreign)
                        && entries.startsWith(frozen));
    }

    /// Whether all the codes so far are those of an adopted dictionary, and `entries` would have to be hashed.
    public boolean hasAdoptedOtherThan(StringColumn entries) {
        return frozen != null && bytes() == 0 && !entries.equals(frozen) && !canAdopt(entries);
    }

    /// Gives strings the codes that they have in `entries`, with which any that have a code already must
    /// begin.
    public void adopt(StringColumn entries) {
        try (StringColumn _ = frozen) {
            frozen = entries.share();
        }
    }

    /// Like [#encode], but a string that has no code gets -1 and is not kept.
    public FixedColumn find(Column values) {
        return codes(values, false);
    }

    private FixedColumn codes(Column values, boolean inserts) {
        if (values instanceof DictionaryColumn dictionary
                && dictionary.entries().equals(frozen)) {
            return dictionary.codes().share();
        }
        thaw();
        foreign = inserts && mayHaveNotedAbsent ? null : foreign;
        mayHaveNotedAbsent = !inserts;
        try (var codes = new FixedColumnBuilder(DataType.INT, values.length(), memory)) {
            long target = codes.extend(values.length());
            if (values instanceof DictionaryColumn dictionary) {
                remap(dictionary, inserts, target);
            } else {
                table.number((StringColumn) values, inserts, target);
            }
            codes.copyNulls(values);
            FixedColumn built = codes.build();
            built.assumeRange(new Range(inserts ? 0 : ABSENT, Math.max(0, table.size() - 1)));
            return built;
        }
    }

    private void remap(DictionaryColumn dictionary, boolean inserts, long target) {
        StringColumn entries = dictionary.entries();
        if (!entries.equals(foreign)) {
            foreign = entries;
            codeOfForeignEntry = new int[entries.length()];
            Arrays.fill(codeOfForeignEntry, UNKNOWN);
        }
        if (!translate(dictionary, codeOfForeignEntry, target)) {
            numberNewEntries(dictionary, inserts);
            translate(dictionary, codeOfForeignEntry, target);
        }
    }

    /// Returns whether every row was known.
    private static boolean translate(DictionaryColumn dictionary, int[] codes, long target) {
        long source = dictionary.codes().values();
        int width = dictionary.codes().type().width();
        int all = 0;
        for (int row = 0, rows = dictionary.length(); row < rows; row++) {
            int code = codes[NarrowInts.get(source, width, row)];
            all |= code;
            OffHeap.putInt(target + 4L * row, code + ABSENT);
        }
        return all >= 0;
    }

    /// All at once, which is several times quicker than one by one.
    private void numberNewEntries(DictionaryColumn dictionary, boolean inserts) {
        int[] fresh = new int[Math.min(dictionary.length(), codeOfForeignEntry.length)];
        int count = 0;
        for (int row = 0; row < dictionary.length(); row++) {
            int entry = dictionary.code(row);
            if (codeOfForeignEntry[entry] == UNKNOWN) {
                codeOfForeignEntry[entry] = LISTED;
                fresh[count++] = entry;
            }
        }
        try (Column strings = Gather.rows(dictionary.entries(), fresh, count, memory);
                FixedColumn codes = codes(strings, inserts)) {
            for (int index = 0; index < count; index++) {
                codeOfForeignEntry[fresh[index]] = (int) codes.bits(index) - ABSENT;
            }
        }
    }

    /// Moves frozen entries into the table under the same codes, so that more can follow.
    private void thaw() {
        if (frozen == null) {
            return;
        }
        try (StringColumn entries = frozen) {
            frozen = null;
            codes(entries, true).close();
        }
    }

    /// Says that about so many strings will be there in all.
    public void reserve(int strings) {
        table.reserve(strings);
    }

    /// How many codes are in use.
    public int size() {
        return frozen != null ? frozen.length() : table.size();
    }

    /// The bytes of the strings that the interner has copied.
    public int bytes() {
        return table.bytes();
    }

    /// Those [#bytes], and what it takes to find the strings.
    public long footprint() {
        return table.footprint();
    }

    /// The dictionary that the codes so far refer to. It is cheapest to ask once all the strings are in.
    public StringColumn entries() {
        if (frozen == null) {
            if (table.size() == 0) {
                table.number(0, 0, true);
            }
            frozen = table.drain();
        }
        return frozen.share();
    }

    /// The strings of `codes`, with their nulls.
    public DictionaryColumn decode(FixedColumn codes) {
        StringColumn entries = entries();
        return new DictionaryColumn(codes.share(), entries);
    }

    @Override
    public void close() {
        table.close();
        foreign = null;
        if (frozen != null) {
            frozen.close();
            frozen = null;
        }
    }
}
