package dev.colonnade.internal.expr;

import dev.colonnade.internal.graph.Walk;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Walks and rewrites expression graphs, visiting each node once and without recursion.
public final class Graphs {
    private Graphs() {}

    /// Every node that `roots` use, operands before their users.
    public static List<Expr> ordered(Collection<Expr> roots) {
        return Walk.inputsFirstOfAll(roots, Expr::operands);
    }

    /// Likewise, but without looking under the nodes that `isLeaf` accepts.
    public static List<Expr> ordered(Collection<Expr> roots, Predicate<Expr> isLeaf) {
        return Walk.inputsFirstOfAll(roots, node -> isLeaf.test(node) ? List.of() : node.operands());
    }

    /// The positions of the input columns that `roots` read.
    public static BitSet columns(Collection<Expr> roots) {
        var columns = new BitSet();
        for (Expr node : ordered(roots)) {
            if (node.readsInput()) {
                columns.set(node.index());
            }
        }
        return columns;
    }

    /// A function that replaces each node for which `replacement` is not null, and rebuilds the nodes above. It
    /// remembers its results, so what was shared between the expressions given to it stays shared.
    public static UnaryOperator<Expr> substitution(Function<Expr, @Nullable Expr> replacement) {
        return new Rewriter(replacement, UnaryOperator.identity());
    }

    /// Likewise, but from the leaves up: `transform` is given each node over its transformed operands.
    public static UnaryOperator<Expr> transformation(UnaryOperator<Expr> transform) {
        return new Rewriter(_ -> null, transform);
    }

    /// A function that gives one node for all those that compute the same thing, across the expressions given to it.
    public static UnaryOperator<Expr> merged() {
        return merged(_ -> null);
    }

    /// Likewise, after replacing each leaf for which `replacement` gives another.
    public static UnaryOperator<Expr> merged(Function<Expr, @Nullable Expr> replacement) {
        Map<Work, Expr> seen = new HashMap<>();
        return transformation(given -> {
            Expr node =
                    given.operands().isEmpty() ? Objects.requireNonNullElse(replacement.apply(given), given) : given;
            return node.op() == Op.PARAMETER
                    ? node
                    : Objects.requireNonNullElse(seen.putIfAbsent(new Work(node), node), node);
        });
    }

    /// What a node computes from its operands. The implicit methods of a record are slow until they are compiled.
    private record Work(Expr node) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Work(Expr that)
                    && node.op() == that.op()
                    && node.type() == that.type()
                    && node.bits() == that.bits()
                    && node.operands().equals(that.operands())
                    && Objects.equals(node.object(), that.object());
        }

        @Override
        public int hashCode() {
            int hash = node.op().hashCode() + Long.hashCode(node.bits()) + Objects.hashCode(node.object());
            return node.operands().isEmpty() ? hash : 31 * node.operands().hashCode() + hash;
        }
    }

    /// A substitution that simplifies expressions for the rows where `condition` holds.
    public static UnaryOperator<Expr> assuming(Expr condition) {
        if (condition.isKnown()) {
            return UnaryOperator.identity();
        }
        Map<Expr, Expr> facts = new HashMap<>();
        Deque<Map.Entry<Expr, Boolean>> pending = new ArrayDeque<>(List.of(Map.entry(condition, true)));
        while (!pending.isEmpty()) {
            Expr node = pending.element().getKey();
            boolean holds = pending.pop().getValue();
            if (node.isKnown() || facts.put(node, Exprs.of(holds)) != null) {
                continue;
            }
            if (node.op() == Op.NOT || node.op() == (holds ? Op.AND : Op.OR)) {
                node.operands().forEach(operand -> pending.push(Map.entry(operand, holds != (node.op() == Op.NOT))));
            }
        }
        return substitution(facts::get);
    }

    /// Conditions that all hold just when `condition` does.
    public static List<Expr> conjuncts(Expr condition) {
        return ordered(List.of(condition), node -> node.op() != Op.AND).stream()
                .filter(node -> node.op() != Op.AND)
                .toList();
    }

    /// The graph as text, one numbered node to a line.
    public static String describe(Collection<Expr> roots) {
        Map<Expr, String> names = new HashMap<>();
        var text = new StringJoiner("\n");
        for (Expr node : ordered(roots)) {
            names.put(node, "%" + names.size());
            var line = new StringJoiner(" ").add(names.get(node) + ": " + node.type() + " = " + node.op());
            if (node.isKnown()) {
                line.add(String.valueOf(
                        node.type().isHeap()
                                ? node.object()
                                : Bits.box(node.type().storage(), node.bits())));
            } else if (node.operands().isEmpty()) {
                line.add(Integer.toString(node.index()));
            } else if (node.object() != null) {
                line.add(node.object().toString());
            }
            node.operands().forEach(operand -> line.add(names.get(operand)));
            text.add(line.toString());
        }
        return text.toString();
    }
}
