package dev.colonnade.internal.kernels.device;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/// The rows that a device takes at once, borrowed until the call returns. There is at least one piece, none is empty,
/// and a piece may be of any length.
///
/// A `COLUMN` reads a [FixedColumn], and a `SEQUENCE` a [SequenceColumn]. A `VALID` reads the validity of a column of
/// any kind, which some pieces may lack. The columns at a position all have one type.
public record Wave(List<Piece> pieces) {
    /// @param tables for each position here, the column there holds codes, and a row's value is the table's at
    ///     its code. The positions are the same in every piece.
    public record Piece(int rows, List<Column> columns, Map<Integer, FixedColumn> tables) {}

    /// The type of the codes at each position that has a table.
    public Map<Integer, DataType> codeTypes() {
        Piece first = pieces.getFirst();
        return first.tables().keySet().stream()
                .collect(Collectors.toMap(
                        position -> position,
                        position -> first.columns().get(position).type()));
    }

    public long rows() {
        return pieces.stream().mapToLong(Piece::rows).sum();
    }
}
