package dev.colonnade.internal.kernels.codegen;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.loop.LoopRunner;
import dev.colonnade.internal.kernels.loop.Passes;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// [Passes] as generated code, which is rendered at once and compiled when first run. Safe to share between threads.
public final class CompiledPasses {
    private final List<Step> steps = new ArrayList<>();
    private final List<DataType> scratch;

    private static final class Step {
        private final Arguments arguments;
        private final String source;
        private final boolean stopsAtFault;
        private volatile @Nullable CompiledLoop loop;

        Step(Loop loop, List<Expr> parameters, BiFunction<Loop, Arguments, String> renderer) {
            arguments = new Arguments(loop, parameters);
            source = renderer.apply(loop, arguments);
            stopsAtFault = loop instanceof Loop.Fold;
        }

        CompiledLoop compiled() {
            CompiledLoop known = loop;
            if (known == null) {
                loop = known = LoopCompiler.compile(source, CompiledLoop.class);
            }
            return known;
        }
    }

    /// @param parameters all that the passes have, in the order in which [#compiled] takes others in their place
    /// @param laneRenderer renders the passes that run in lanes
    public CompiledPasses(Passes passes, List<Expr> parameters, BiFunction<Loop, Arguments, String> laneRenderer) {
        for (Passes.Pass pass : passes.passes()) {
            steps.add(new Step(pass.loop(), parameters, pass.inLanes() ? laneRenderer : ScalarRenderer::render));
        }
        this.scratch = passes.scratch();
    }

    /// The source of each pass, which identifies the loop whatever its columns and parameters.
    public List<String> sources() {
        return steps.stream().map(step -> step.source).toList();
    }

    /// @param memory for the scratch columns
    public LoopRunner compiled(List<Expr> parameters, MemoryBudget memory) {
        steps.forEach(Step::compiled);
        return (inputs, rows, targets) -> run(inputs, parameters, rows, targets, memory);
    }

    private int run(List<Column> inputs, List<Expr> parameters, int rows, long[] callerTargets, MemoryBudget memory) {
        if (scratch.isEmpty()) {
            return runSteps(inputs, parameters, rows, callerTargets);
        }
        try (var scope = new Scope()) {
            List<Column> columns = new ArrayList<>(inputs);
            long[] targets = Arrays.copyOf(callerTargets, callerTargets.length + scratch.size());
            for (int index = 0; index < scratch.size(); index++) {
                FixedColumn column = scope.add(FixedColumn.allocate(scratch.get(index), rows, memory));
                columns.add(column);
                targets[callerTargets.length + index] = column.values();
            }
            return runSteps(columns, parameters, rows, targets);
        }
    }

    private int runSteps(List<Column> columns, List<Expr> parameters, int rows, long[] targets) {
        int fault = Loop.NO_FAULT;
        for (Step step : steps) {
            // At most one pass has a fault condition.
            fault = Math.max(
                    fault,
                    step.compiled()
                            .runAll(step.arguments.values(columns, parameters, targets), rows, step.stopsAtFault));
        }
        return fault;
    }
}
