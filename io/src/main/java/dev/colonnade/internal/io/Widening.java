package dev.colonnade.internal.io;

import static dev.colonnade.internal.schema.ColumnType.Simple.*;

import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.Decimal;
import dev.colonnade.internal.schema.ColumnType.NumberList;
import dev.colonnade.internal.schema.ColumnType.Simple;
import dev.colonnade.internal.schema.ColumnType.Unsupported;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The type that a column has where its files disagree. [Cast] refuses the rare value that would change on the way.
final class Widening {
    /// Each type widens to those after it. Two types meet in the first chain that has both.
    private static final List<List<Simple>> CHAINS = List.of(
            List.of(TINYINT, SMALLINT, INTEGER, BIGINT, DOUBLE),
            List.of(TINYINT, SMALLINT, FLOAT, DOUBLE),
            List.of(DATE, TIMESTAMP, TIMESTAMP_NS),
            List.of(TIMESTAMPTZ, TIMESTAMPTZ_NS));

    private Widening() {}

    /// Null if no type holds both.
    static @Nullable ColumnType common(ColumnType left, ColumnType right) {
        if (left.equals(right) || right.equals(ColumnType.Unsupported.UNTYPED)) {
            return left;
        }
        if (left.equals(ColumnType.Unsupported.UNTYPED) || right instanceof Unsupported) {
            return right;
        }
        return switch (left) {
            case Unsupported _ -> left;
            case NumberList(var element) ->
                right instanceof NumberList(var other) && common(element, other) instanceof Simple wider
                        ? new NumberList(wider)
                        : null;
            case Simple simple when right instanceof Simple other -> commonSimple(simple, other);
            default -> commonDecimal(asDecimal(left), asDecimal(right));
        };
    }

    private static @Nullable Simple commonSimple(Simple left, Simple right) {
        for (List<Simple> chain : CHAINS) {
            if (chain.contains(left) && chain.contains(right)) {
                return chain.get(Math.max(chain.indexOf(left), chain.indexOf(right)));
            }
        }
        return left.isNumber() && right.isNumber() ? DOUBLE : null;
    }

    private static @Nullable Decimal commonDecimal(@Nullable Decimal left, @Nullable Decimal right) {
        if (left == null || right == null) {
            return null;
        }
        int scale = Math.max(left.scale(), right.scale());
        int precision = scale + Math.max(left.precision() - left.scale(), right.precision() - right.scale());
        return precision <= Decimal.MAX_PRECISION ? new Decimal(precision, scale) : null;
    }

    /// Null unless the type is one of exact numbers.
    static @Nullable Decimal asDecimal(ColumnType type) {
        return switch (type) {
            case Decimal decimal -> decimal;
            case TINYINT -> new Decimal(3, 0);
            case SMALLINT -> new Decimal(5, 0);
            case INTEGER -> new Decimal(10, 0);
            case BIGINT -> new Decimal(19, 0);
            default -> null;
        };
    }
}
