package dev.colonnade;

import dev.colonnade.internal.operator.JoinKind;

/// Which rows a join of tables gives. A null key matches nothing.
public enum JoinType {
    /// Each pair of rows that match.
    INNER(JoinKind.INNER),

    /// Those, and each left row that matches none, with nulls on the right.
    LEFT(JoinKind.LEFT),

    /// Those, and each right row that matches none, with nulls on the left.
    RIGHT(JoinKind.RIGHT),

    /// Those, and the rows of both sides that match none.
    FULL(JoinKind.FULL),

    /// Each left row that matches some right row, once.
    SEMI(JoinKind.SEMI),

    /// Each left row that matches none.
    ANTI(JoinKind.ANTI);

    final JoinKind kind;

    JoinType(JoinKind kind) {
        this.kind = kind;
    }
}
