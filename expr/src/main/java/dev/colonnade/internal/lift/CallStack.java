package dev.colonnade.internal.lift;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/// The methods being inlined, for stack traces and for saying where an obstacle is.
final class CallStack {
    /// A method may be entered again a few times, as `toString` is for a pair of pairs.
    private static final int MAX_REENTRIES = 4;

    private static final int MAX_DEPTH = 48;

    /// Innermost first.
    private final Deque<Activation> activations = new ArrayDeque<>();

    void push(Activation callee) {
        int entries = 0;
        for (Activation caller : activations) {
            entries += caller.code().method().equals(callee.code().method()) ? 1 : 0;
        }
        if (entries == MAX_REENTRIES) {
            throw new Obstacle("calls " + Linker.describe(callee.code().method()) + " recursively");
        }
        if (activations.size() == MAX_DEPTH) {
            throw Obstacle.tooLarge();
        }
        activations.push(callee);
    }

    void pop() {
        activations.pop();
    }

    /// The user's frames, innermost first.
    List<StackTraceElement> trace() {
        List<StackTraceElement> trace = new ArrayList<>();
        for (Activation activation : activations) {
            if (Linker.isUsers(activation.code().method().getDeclaringClass())) {
                trace.add(activation.code().traceElement(activation.position()));
            }
        }
        return List.copyOf(trace);
    }

    /// Blames the user's innermost line, and the method called there if the obstacle lies inside it.
    Lifted.Fallback fallback(Obstacle obstacle, Supplier<String> otherwise) {
        String reason = obstacle.reason();
        for (Activation activation : activations) {
            Code code = activation.code();
            if (Linker.isUsers(code.method().getDeclaringClass())) {
                return new Lifted.Fallback(reason, code.location(activation.position()));
            }
            if (!code.method().isSynthetic()) {
                reason = "calls " + Linker.describe(code.method()) + ", which " + obstacle.reason();
            }
        }
        return new Lifted.Fallback(reason, otherwise.get());
    }
}
