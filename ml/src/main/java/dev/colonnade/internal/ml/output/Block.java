package dev.colonnade.internal.ml.output;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.Kind;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.table.term.Typed;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/// How one [Feature] is stored in a row.
///
/// @param width how many features it stands for
/// @param entries 0 if it is one `DOUBLE` column, or `VARCHAR` if it `isText`. A sparse block has two columns for each:
///     see [Feature.Entry].
public record Block(int width, int entries, boolean isText) implements Serializable {
    static Block of(Feature feature) {
        return switch (feature) {
            case Feature.Dense dense -> new Block(1, 0, dense.kind() == Kind.TEXT);
            case Feature.Sparse sparse ->
                new Block(sparse.names().size(), sparse.entries().size(), false);
        };
    }

    static int width(List<Block> blocks) {
        return Math.toIntExact(blocks.stream().mapToLong(Block::width).sum());
    }

    public boolean isSparse() {
        return entries > 0;
    }

    public int columns() {
        return isSparse() ? 2 * entries : 1;
    }

    /// The columns of a feature. None is ever null, unless it is text.
    static List<Typed> columnsOf(Feature feature) {
        return switch (feature) {
            case Feature.Dense dense -> List.of(dense.kind() == Kind.TEXT ? text(dense) : number(dense.number()));
            case Feature.Sparse sparse ->
                sparse.entries().stream()
                        .flatMap(entry -> Stream.of(
                                new Typed(ColumnType.Simple.INTEGER, entry.index(), Exprs.TRUE), number(entry.value())))
                        .toList();
        };
    }

    private static Typed number(Expr value) {
        return new Typed(ColumnType.Simple.DOUBLE, value, Exprs.TRUE);
    }

    private static Typed text(Feature.Dense feature) {
        Expr value = feature.fill() == null
                ? feature.value()
                : Exprs.select(feature.present(), feature.value(), Exprs.objectParameter(Type.STRING, feature.fill()));
        return new Typed(ColumnType.Simple.VARCHAR, value, Exprs.not(feature.isMissing()));
    }
}
