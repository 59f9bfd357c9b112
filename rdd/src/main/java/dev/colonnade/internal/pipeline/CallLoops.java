package dev.colonnade.internal.pipeline;

import dev.colonnade.internal.collect.RecentlyUsed;
import dev.colonnade.internal.plan.RowStep;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A task's generated loops. The code is shared with every task and job that has the same [Chain].
final class CallLoops {

    private static final RecentlyUsed<Chain, CallLoop> LOOPS = new RecentlyUsed<>();

    /// A loop, and the steps and outlet that it was last used for.
    @SuppressWarnings("ArrayRecordComponent")
    private record Bound(int end, Class<?> outlet, CallLoop loop, Object[] functions) {}

    private final RowStep[] steps;
    private final @Nullable Bound[] fromStep;

    CallLoops(RowStep[] steps) {
        this.steps = steps;
        this.fromStep = new Bound[steps.length + 1];
    }

    /// Takes some of the waiting elements up to step `end`, and returns the new total. See [CallLoop].
    @SuppressWarnings("ReferenceEquality") // It only spares a store, which costs a memory fence.
    @Nullable
    Object run(Backlog.Waiting waiting, int end, Outlet outlet, @Nullable Object total, Backlog backlog)
            throws Exception {
        Iterator<?> input = waiting.elements();
        Runnable check = CheckedReader.TRUSTED;
        if (input instanceof CheckedReader checked) {
            input = checked.elements();
            check = checked.check();
        }
        Bound bound = fromStep[waiting.step()];
        if (bound == null
                || bound.end() != end
                || bound.outlet() != outlet.function().getClass()) {
            fromStep[waiting.step()] = bound = bind(List.of(input, check), waiting.step(), end, outlet);
        }
        Object[] functions = bound.functions();
        if (functions[functions.length - 1] != outlet.function()) {
            functions[functions.length - 1] = outlet.function();
        }
        return bound.loop().run(input, check, functions, total, backlog);
    }

    private Bound bind(List<Object> source, int first, int end, Outlet outlet) {
        List<Chain.Link> links = new ArrayList<>();
        List<Object> functions = new ArrayList<>();
        for (int number = first; number < end; number++) {
            RowStep step = steps[number];
            Chain.link(step, number).ifPresent(link -> {
                links.add(link);
                functions.add(step.lambda());
            });
        }
        functions.add(outlet.function());
        List<String> classes = Stream.concat(source.stream(), functions.stream())
                .map(object -> object.getClass().getName())
                .toList();
        var chain = new Chain(links, outlet.contract(), classes);
        CallLoop loop = LOOPS.getOrMake(chain, () -> CallLoopCompiler.compile(chain));
        return new Bound(end, outlet.function().getClass(), loop, functions.toArray());
    }
}
