package dev.colonnade.internal.kernels.loop;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Graphs;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/// Orders a large graph's operations so that few values wait for their users at once.
///
/// A search for the least of fifty distances shows why. Going depth first from its result computes all the distances,
/// then all the comparisons, and then the index, so a hundred values must be kept in memory. Here each distance is
/// compared, and dropped, before the next is begun.
public final class Schedule {
    /// The values of a graph this small fit the registers in any order.
    private static final int FEW_OPERATIONS = 48;

    private final Map<Expr, Integer> depths = new HashMap<>();
    private final Map<Expr, Set<Expr>> waitingUsers = new HashMap<>();
    private final Set<Expr> done = new LinkedHashSet<>();

    private Schedule(List<Expr> operations) {
        for (Expr node : operations) {
            depths.put(
                    node,
                    1 + node.operands().stream().mapToInt(this::depth).max().orElseThrow());
            operations(node).forEach(operand -> waitingUsers(operand).add(node));
        }
    }

    /// The nodes under `roots` that have operands, each after those.
    public static List<Expr> of(List<Expr> roots) {
        List<Expr> operations =
                Graphs.ordered(roots).stream().filter(Schedule::isOperation).toList();
        if (operations.size() <= FEW_OPERATIONS) {
            return operations;
        }
        var schedule = new Schedule(operations);
        schedule.deepestFirst(roots.stream().filter(Schedule::isOperation).toList());
        return List.copyOf(schedule.done);
    }

    private void deepestFirst(List<Expr> roots) {
        Deque<Expr> stack = new ArrayDeque<>(roots);
        while (!stack.isEmpty()) {
            operations(stack.element())
                    .filter(operand -> !done.contains(operand))
                    .max(Comparator.comparingInt(this::depth))
                    .ifPresentOrElse(stack::push, () -> place(stack.pop()));
        }
    }

    /// Places a node, and then whatever has become ready and is the last to need some value.
    private void place(Expr first) {
        Deque<Expr> ready = new ArrayDeque<>(List.of(first));
        while (!ready.isEmpty()) {
            Expr node = ready.pop();
            if (!done.contains(node)) {
                operations(node).forEach(done::add);
                done.add(node);
                operations(node).forEach(operand -> waitingUsers(operand).remove(node));
                Stream.concat(Stream.of(node), operations(node))
                        .flatMap(value -> waitingUsers(value).stream())
                        .filter(this::freesAValue)
                        .forEach(ready::add);
            }
        }
    }

    /// An operation on inputs alone is always at hand.
    private boolean freesAValue(Expr node) {
        return operations(node).allMatch(operand -> done.contains(operand) || depth(operand) == 1)
                && operations(node)
                        .anyMatch(operand ->
                                done.contains(operand) && waitingUsers(operand).size() == 1);
    }

    private int depth(Expr node) {
        return depths.getOrDefault(node, 0);
    }

    private Set<Expr> waitingUsers(Expr node) {
        return waitingUsers.computeIfAbsent(node, _ -> new LinkedHashSet<>());
    }

    private static Stream<Expr> operations(Expr user) {
        return user.operands().stream().filter(Schedule::isOperation);
    }

    private static boolean isOperation(Expr node) {
        return !node.operands().isEmpty();
    }
}
