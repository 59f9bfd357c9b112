package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.ml.feature.RowContext;
import java.io.Serializable;
import java.util.stream.IntStream;

/// How the training data is split for cross-fitting. A row's fold follows from its position in the whole table, and so
/// does not depend on the partitions.
///
/// @param shuffle whether folds are drawn by a hash of the position, or are consecutive rows
record Folds(int count, boolean shuffle, int seed) implements Serializable {
    static final Folds ONE = new Folds(1, false, 0);

    private static final int MAX_COUNT = 20;
    /// 2^64 divided by the golden ratio.
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    static Folds of(Options options) {
        return new Folds(
                options.integer("cv", 2, MAX_COUNT, 5),
                options.flag("shuffle", true),
                options.integer("seed", Integer.MIN_VALUE, Integer.MAX_VALUE, 0));
    }

    /// A row's fold, as a long.
    Expr of(RowContext.Position position) {
        if (shuffle) {
            Expr hash = mix(mix(mix(Exprs.apply(Op.ADD, position.index(), known((seed + 1L) * MULTIPLIER)))));
            Expr fraction = Exprs.with(hash, Op.SHIFT_RIGHT_UNSIGNED, Integer.SIZE);
            return Exprs.with(Exprs.apply(Op.MULTIPLY, fraction, known(count)), Op.SHIFT_RIGHT, Integer.SIZE);
        }
        return IntStream.range(1, count)
                .mapToObj(fold -> known(fold * (position.rows() / count) + Math.min(fold, position.rows() % count)))
                .map(start -> Exprs.convert(Exprs.apply(Op.LESS_OR_EQUAL, start, position.index()), Type.LONG))
                .reduce(Exprs.of(0L), (sum, reached) -> Exprs.apply(Op.ADD, sum, reached));
    }

    private static Expr mix(Expr word) {
        return Exprs.with(
                Exprs.apply(Op.XOR, word, Exprs.with(word, Op.SHIFT_RIGHT_UNSIGNED, 29)), Op.MULTIPLY, MULTIPLIER);
    }

    private static Expr known(long value) {
        return Exprs.parameter(Type.LONG, value);
    }
}
