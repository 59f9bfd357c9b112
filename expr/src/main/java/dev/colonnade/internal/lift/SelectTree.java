package dev.colonnade.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Op;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/// The choices that an expression makes before it comes to a value. A search for the nearest centre leaves such a tree,
/// with an index or an array at each leaf.
final class SelectTree {
    /// Each after its branches.
    private final Set<Expr> nodes = new LinkedHashSet<>();

    private final Expr root;

    SelectTree(Expr root) {
        this.root = root;
        collect(root);
    }

    private void collect(Expr node) {
        if (node.op() == Op.SELECT && !nodes.contains(node)) {
            collect(node.operand(1));
            collect(node.operand(2));
        }
        nodes.add(node);
    }

    List<Expr> leaves() {
        return nodes.stream().filter(node -> node.op() != Op.SELECT).toList();
    }

    /// The same choices, among what `replacement` gives for the leaves.
    Symbol map(Execution run, Function<Expr, Symbol> replacement) {
        Map<Expr, Symbol> results = new HashMap<>();
        Function<Expr, Symbol> result = node -> requireNonNull(results.get(node));
        for (Expr node : nodes) {
            results.put(
                    node,
                    node.op() == Op.SELECT
                            ? Join.when(run, node.operand(0))
                                    .of(result.apply(node.operand(1)), result.apply(node.operand(2)))
                            : replacement.apply(node));
        }
        return Symbols.usable(result.apply(root));
    }
}
