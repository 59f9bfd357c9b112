package dev.colonnade.internal.table.term.runtime;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Elements by SQL's positions.
public final class Lists {
    private Lists() {}

    /// The first is 1 and the last is -1. Null if there is none.
    public static @Nullable Object element(List<?> list, long position) {
        long index = position < 0 ? list.size() + position : position - 1;
        return index >= 0 && index < list.size() ? list.get((int) index) : null;
    }
}
