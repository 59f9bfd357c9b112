package dev.colonnade.internal.kernels.group;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Guard;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.shape.Shape;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// How a row changes its accumulator, whose fields are the `STATE`: a value's [Fields], then a flag that the first row
/// sets.
///
/// @param fields the new value
record Update(List<Expr> fields, List<Guard> guards) {
    /// The update that overwrites the accumulator.
    static Update to(Value value, Shape shape) {
        return new Update(Fields.of(value, shape), List.of());
    }

    /// Whether an earlier row has reached the accumulator.
    private Expr occupied() {
        return Fields.isNonZero(Exprs.state(fields.size(), Type.INT));
    }

    /// This update for the first row that reaches an accumulator, and `later` for the others.
    Update then(Update later) {
        Expr occupied = occupied();
        return new Update(
                IntStream.range(0, fields.size())
                        .mapToObj(field -> Exprs.select(occupied, later.fields.get(field), fields.get(field)))
                        .toList(),
                Stream.concat(
                                guards.stream().map(guard -> guard.onlyIf(Exprs.not(occupied))),
                                later.guards.stream().map(guard -> guard.onlyIf(occupied)))
                        .toList());
    }

    boolean treatsFirstRowApart() {
        return Lists.any(nodes(), this::isFlag);
    }

    Update afterFirstRow() {
        return map(Graphs.substitution(node -> isFlag(node) ? Exprs.of(1) : null));
    }

    private boolean isFlag(Expr node) {
        return node.op() == Op.STATE && node.index() == fields.size();
    }

    Update map(UnaryOperator<Expr> rewrite) {
        return new Update(Lists.map(fields, rewrite), Lists.map(guards, guard -> guard.map(rewrite)));
    }

    /// The accumulator's new fields.
    List<Expr> next() {
        return Lists.concat(fields, List.of(Exprs.of(1)));
    }

    /// The nodes that a loop evaluates, operands first.
    List<Expr> nodes() {
        return Graphs.ordered(Lists.concat(fields, Lists.map(guards, Guard::fails)));
    }
}
