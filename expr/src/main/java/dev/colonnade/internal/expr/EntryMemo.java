package dev.colonnade.internal.expr;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.StringColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What a call on one string column has given for each entry of that column's dictionary, if it has one.
final class EntryMemo<R> {
    private final int column;
    private @Nullable StringColumn entries;
    private List<@Nullable R> results = List.of();

    private EntryMemo(int column) {
        this.column = column;
    }

    /// A memo for an unbounded call whose only argument that varies is a string column. Kernels tabulate other calls.
    static <R> Optional<EntryMemo<R>> of(Expr node) {
        if (node.op() != Op.CALL || !node.heapFunction().isUnbounded() || node.type() == Type.OBJECT) {
            return Optional.empty();
        }
        List<Expr> varying = node.operands().stream()
                .skip(1)
                .filter(argument -> !argument.isKnown())
                .toList();
        return varying.size() == 1 && varying.getFirst().op() == Op.COLUMN
                ? Optional.of(new EntryMemo<>(varying.getFirst().index()))
                : Optional.empty();
    }

    /// @param isSmall whether a result is worth keeping
    R get(Column[] columns, int row, Supplier<R> call, Predicate<R> isSmall) {
        if (!(columns[column] instanceof DictionaryColumn dictionary)) {
            return call.get();
        }
        if (!dictionary.entries().equals(entries)) {
            entries = dictionary.entries();
            results = new ArrayList<>(Collections.<@Nullable R>nCopies(entries.length(), null));
        }
        R result = results.get(dictionary.code(row));
        if (result == null) {
            result = call.get();
            results.set(dictionary.code(row), isSmall.test(result) ? result : null);
        }
        return result;
    }
}
