package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.Bitmaps;
import dev.colonnade.internal.memory.Counted;
import dev.colonnade.internal.memory.Resource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// An immutable run of values of one type, safe to read from any thread. The value under a null is arbitrary but
/// safe to read.
public abstract sealed class Column extends Counted
        permits FixedColumn, SequenceColumn, StringColumn, DictionaryColumn, ObjectColumn, UnreadColumn {
    /// The validity of a column without nulls.
    public static final long NO_NULLS = 0;

    /// Stands for a column that was pruned away.
    @SuppressWarnings("ClassInitializationDeadlock") // Nothing else can be first to use the subclass.
    public static final Column UNREAD = new UnreadColumn();

    private final DataType type;
    private final int length;
    private final long validity;
    private final List<? extends Resource> owned;
    private boolean cached;
    private @Nullable Runnable whenFreed;

    Column(DataType type, int length, long validity, List<? extends Resource> owned) {
        this.type = type;
        this.length = length;
        this.validity = validity;
        this.owned = owned;
    }

    public final DataType type() {
        return type;
    }

    public final int length() {
        return length;
    }

    /// The address of the bitmap of rows that are not null, or [#NO_NULLS].
    public final long validity() {
        return validity;
    }

    public final boolean mayHaveNulls() {
        return validity != NO_NULLS;
    }

    public final boolean isNull(int row) {
        return mayHaveNulls() && !Bitmaps.get(validity, row);
    }

    /// A row of a fixed-width column, as [DataType] describes.
    public long bits(int row) {
        throw new UnsupportedOperationException(type + " values are not bits");
    }

    /// A row of a string or object column, whatever its validity.
    public @Nullable Object object(int row) {
        throw new UnsupportedOperationException(type + " values are not objects");
    }

    /// Bounds on the bits of every row, also those under a null. Empty unless the values are integers.
    public Optional<Range> range() {
        return Optional.empty();
    }

    /// The off-heap bytes that the rows take, without a dictionary that they may share.
    public abstract long bytes();

    /// Bitmaps have to start on a word.
    public final boolean canSliceAt(int row) {
        return row % Long.SIZE == 0 || (!mayHaveNulls() && type != DataType.BOOLEAN);
    }

    /// A view of `length` rows, from a row that it [can be sliced at][#canSliceAt].
    public final Column slice(int from, int length) {
        Objects.checkFromIndexSize(from, length, this.length);
        if (!canSliceAt(from)) {
            throw new IllegalArgumentException("A slice cannot start at row " + from);
        }

        return view(from, length, mayHaveNulls() ? validity + from / Byte.SIZE : NO_NULLS, List.of(share()));
    }

    /// A view that is null wherever the boolean column `present` is false, and nowhere else.
    public final Column withValidity(FixedColumn present) {
        return view(0, length, present.values(), List.of(share(), present.share()));
    }

    /// A view in which no row is null, for a caller who knows that the nulls are gone or do not matter.
    public final Column withoutValidity() {
        return mayHaveNulls() ? view(0, length, NO_NULLS, List.of(share())) : share();
    }

    abstract Column view(int from, int length, long validity, List<Column> owned);

    /// Whether a cache keeps this column, so that it is likely to be read again.
    public final boolean isCached() {
        return cached;
    }

    /// Whether a cache keeps this column, or one that this is a view of.
    public final boolean isViewOfCache() {
        return cached || owned.stream().anyMatch(part -> part instanceof Column whole && whole.isViewOfCache());
    }

    public void markCached() {
        cached = true;
    }

    /// Runs `action` when the last holder closes the column, on that holder's thread. The caller must be a holder.
    public final synchronized void whenFreed(Runnable action) {
        Runnable earlier = whenFreed;
        whenFreed = earlier == null
                ? action
                : () -> {
                    earlier.run();
                    action.run();
                };
    }

    /// Adds a holder, who must close the column too.
    public Column share() {
        addHolder();
        return this;
    }

    @Override
    protected final void free() {
        if (whenFreed != null) {
            whenFreed.run();
        }
        owned.forEach(Resource::close);
    }
}
