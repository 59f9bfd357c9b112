package dev.colonnade.internal.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/// Visits graphs that may be thousands of steps deep, without recursion.
public final class Walk {
    private Walk() {}

    /// All that `root` leads to, each once and after its inputs. `inputs` is asked once about each.
    public static <T> List<T> inputsFirst(T root, Function<T, List<T>> inputs) {
        Set<T> done = new LinkedHashSet<>();
        Set<T> opened = new HashSet<>();
        Deque<T> stack = new ArrayDeque<>(List.of(root));
        while (!stack.isEmpty()) {
            if (opened.add(stack.element())) {
                inputs.apply(stack.element()).reversed().forEach(stack::push);
            } else {
                done.add(stack.pop());
            }
        }
        return new ArrayList<>(done);
    }
}
