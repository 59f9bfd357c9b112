package dev.colonnade.internal.operator;

import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.shape.Shape;
import java.util.List;
import java.util.Optional;

/// What a join gives for the keys that are on both sides, and for those that are on one.
public enum JoinKind {
    INNER("join", Alone.NEVER, Alone.NEVER),
    LEFT("left outer join", Alone.IF_UNMATCHED, Alone.NEVER),
    RIGHT("right outer join", Alone.NEVER, Alone.IF_UNMATCHED),
    FULL("full outer join", Alone.IF_UNMATCHED, Alone.IF_UNMATCHED),
    /// The left pairs whose key is on the right.
    SEMI("semi join", Alone.IF_MATCHED, Alone.NEVER),
    /// The left pairs whose key is not.
    ANTI("anti join", Alone.IF_UNMATCHED, Alone.NEVER);

    /// When a row is given without a partner.
    enum Alone {
        NEVER,
        IF_UNMATCHED,
        IF_MATCHED;

        boolean when(boolean isMatched) {
            return this == (isMatched ? IF_MATCHED : IF_UNMATCHED);
        }
    }

    private final String description;
    private final Alone left;
    private final Alone right;

    JoinKind(String description, Alone left, Alone right) {
        this.description = description;
        this.left = left;
        this.right = right;
    }

    /// @param side 0 for the left and 1 for the right, here and below
    Alone alone(int side) {
        return side == 0 ? left : right;
    }

    public String description() {
        return description;
    }

    /// Whether a side's rows that match nothing are in the result.
    public boolean keepsUnmatched(int side) {
        return alone(side) == Alone.IF_UNMATCHED;
    }

    /// Whether a side's rows are in the result only by way of a match, so that each task can have all of them.
    public boolean canBroadcast(int side) {
        return alone(side) == Alone.NEVER;
    }

    public boolean pairsUp() {
        return this != SEMI && this != ANTI;
    }

    /// Whether a result may have no value from a side.
    public boolean isOptional(int side) {
        return pairsUp() && alone(1 - side) != Alone.NEVER;
    }

    /// The shape of the results, for plain pairs with the same keys on both sides.
    Shape shape(Shape leftPairs, Shape rightPairs) {
        return pairsUp()
                ? Pairs.of(Pairs.key(leftPairs), Pairs.of(value(leftPairs, 0), value(rightPairs, 1)))
                : leftPairs;
    }

    private Shape value(Shape pairs, int side) {
        Shape value = Pairs.value(pairs);
        return isOptional(side) ? new Shape.Struct(Optional.class, List.of(value.withNullable(true)), false) : value;
    }
}
