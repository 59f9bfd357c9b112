package dev.colonnade.internal.pipeline;

import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.lift.ComponentUse;
import dev.colonnade.internal.lift.LiftMemo;
import dev.colonnade.internal.lift.Lifted;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.shape.RecordType;
import dev.colonnade.internal.shape.Shape;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// A run of row steps, and the programs that they fuse into. The shape of a batch decides how far fusing gets, so it
/// is worked out when the first batch of each shape arrives, once for all the tasks of a stage in this JVM.
public final class Fusion implements Serializable {
    /// Bounds the time to fuse a long chain, and the interpreter's depth of recursion.
    private static final int MAX_NODES = 500;

    private static final int MAX_STEPS = 64;

    private final List<RowStep> steps;
    private final transient Map<Start, Segment> segments = new ConcurrentHashMap<>();

    private record Start(int step, Shape shape) {}

    /// The steps from some start up to `end`, as one program.
    ///
    /// @param fallback why not even the first of them could be lifted
    /// @param seen the only components of a record that the first can see, if it has to be called
    public record Segment(
            Program program,
            int end,
            Lifted.@Nullable Fallback fallback,
            @Nullable BitSet seen) {}

    public Fusion(List<RowStep> steps) {
        this.steps = List.copyOf(steps);
    }

    private Object readResolve() {
        return new Fusion(steps);
    }

    public List<RowStep> steps() {
        return steps;
    }

    /// As many steps as can be fused, from `first`, for elements of a shape.
    public Segment from(int first, Shape shape) {
        // Every task asks for every batch, and only `get` never takes a lock.
        var start = new Start(first, shape);
        Segment known = segments.get(start);
        return known != null ? known : segments.computeIfAbsent(start, _ -> recall(first, shape));
    }

    /// What [#fuse] gives, which an earlier job may have worked out.
    private Segment recall(int first, Shape shape) {
        List<Object> inputs = new ArrayList<>(List.of(first, shape));
        for (RowStep step : steps.subList(first, Math.min(steps.size(), first + MAX_STEPS))) {
            if (step instanceof RowStep.Computed) {
                return fuse(first, shape);
            }
            Collections.addAll(inputs, step.getClass(), step.keepsKeys(), step.lambda());
        }
        return LiftMemo.get(Segment.class, inputs, () -> fuse(first, shape));
    }

    private Segment fuse(int first, Shape shape) {
        Program program = Program.identity(shape);
        int end = first;
        while (end < steps.size() && (end == first || hasRoom(program, end - first))) {
            switch (steps.get(end).fuse(program)) {
                case RowStep.Fused.Into(Program longer) -> program = longer;
                case RowStep.Fused.Not(Lifted.Fallback why) -> {
                    return end == first
                            ? new Segment(program, end, why, seen(steps.get(end), shape))
                            : new Segment(program, end, null, null);
                }
            }
            end++;
        }
        return new Segment(program, end, null, null);
    }

    /// A filter passes its element on whole.
    private static @Nullable BitSet seen(RowStep step, Shape shape) {
        return step instanceof RowStep.Map || (step instanceof RowStep.FlatMap flatMap && !flatMap.keepsKeys())
                ? seenBy(step.lambda(), shape)
                : null;
    }

    /// The only components of a record that a function can see, or null if that may be all of an element. A
    /// constructor that checks its arguments must get them all.
    static @Nullable BitSet seenBy(Serializable function, Shape shape) {
        boolean takesRecord = shape instanceof Shape.Struct
                && shape.javaClass().isRecord()
                && RecordType.of(shape.javaClass()).hasPlainConstructor();
        return takesRecord ? ComponentUse.of(function, shape.javaClass()).orElse(null) : null;
    }

    private static boolean hasRoom(Program program, int fusedSteps) {
        return fusedSteps < MAX_STEPS && Graphs.ordered(program.exprs()).size() < MAX_NODES;
    }

    /// The columns of a shape that the steps, and then a consumer with `demand`, read.
    public BitSet columnsRead(Shape shape, Demand demand) {
        Segment segment = from(0, shape);
        if (segment.seen() != null) {
            return ((Shape.Struct) shape).columnsOf(segment.seen());
        }
        Program program = segment.program();
        return Graphs.columns((segment.end() == steps.size() ? demand.prune(program) : program).exprs());
    }
}
