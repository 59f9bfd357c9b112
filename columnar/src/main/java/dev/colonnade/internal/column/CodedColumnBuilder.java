package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.MemoryBudget;
import org.jspecify.annotations.Nullable;

/// Builds a [DictionaryColumn] for as long as the pieces can share a dictionary, and otherwise a [StringColumn].
final class CodedColumnBuilder extends ColumnBuilder {
    /// Any piece may make the rest plain, so codes must not stand for much more text than a batch can hold.
    private static final int MAX_ENTRY_BYTES = 128;

    private final Recodings recodings;
    private final NarrowIntsBuilder codes;
    private final StringColumnBuilder plain;
    private @Nullable StringColumn entries;

    CodedColumnBuilder(Recodings recodings, int expectedRows, MemoryBudget memory) {
        this.recodings = recodings;
        this.codes = new NarrowIntsBuilder(DataType.BYTE, expectedRows, memory);
        this.plain = new StringColumnBuilder(expectedRows, memory);
    }

    @Override
    public int length() {
        return codes.length() + plain.length();
    }

    @Override
    long bytes() {
        return entries == null ? plain.bytes() : (long) codes.length() * (Integer.BYTES + entries.longest());
    }

    @Override
    public void append(Column source, int from, int to) {
        if (plain.length() == 0 && source instanceof DictionaryColumn dictionary) {
            Recodings.Recoding recoding = recodings.of(dictionary.entries());
            if (canMoveOnTo(recoding.target())) {
                try (StringColumn _ = entries) {
                    entries = recoding.target().share();
                }
            }
            if (recoding.target().equals(entries)) {
                if (recoding.codes() == null) {
                    codes.append(dictionary.codes(), from, to);
                } else {
                    codes.appendTranslated(
                            dictionary.codes(),
                            from,
                            to,
                            recoding.codes(),
                            recoding.target().length());
                }
                return;
            }
        }
        if (entries != null) {
            try (Column coded = build()) {
                plain.append(coded, 0, coded.length());
            }
        }
        plain.append(source, from, to);
    }

    /// A cache's dictionaries continue each other, and then the codes so far keep their meaning.
    private boolean canMoveOnTo(StringColumn next) {
        return !next.equals(entries)
                && next.longest() <= MAX_ENTRY_BYTES
                && (entries == null || next.startsWith(entries));
    }

    @Override
    boolean leavesAsItIs(Column source) {
        return source instanceof DictionaryColumn dictionary
                ? dictionary.entries().longest() <= MAX_ENTRY_BYTES
                        && recodings.of(dictionary.entries()).target().equals(dictionary.entries())
                : source instanceof StringColumn;
    }

    @Override
    public Column build() {
        if (entries == null) {
            return plain.build();
        }
        var coded = new DictionaryColumn(codes.build(), entries);
        entries = null;
        return coded;
    }

    @Override
    public void close() {
        codes.close();
        plain.close();
        if (entries != null) {
            entries.close();
            entries = null;
        }
    }
}
