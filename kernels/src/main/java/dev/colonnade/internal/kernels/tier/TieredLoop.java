package dev.colonnade.internal.kernels.tier;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.kernels.codegen.CompiledPasses;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.loop.LoopInterpreter;
import dev.colonnade.internal.kernels.loop.LoopRunner;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs a loop on the tier that a [Tiering] asks for, preparing each tier when it is first used.
public final class TieredLoop implements LoopRunner {
    private final Loop loop;
    private final Structure structure;
    private final PreparedLoop prepared;
    private final Tiering tiering;
    private final MemoryBudget memory;
    private @Nullable LoopInterpreter interpreter;
    private @Nullable CompiledPasses simd;

    public TieredLoop(Loop loop, int columnCount, int targetCount, Tiering tiering, MemoryBudget memory) {
        this.loop = loop;
        this.structure = new Structure(loop, columnCount, targetCount);
        this.prepared = PreparedLoop.of(loop, structure);
        this.tiering = tiering;
        this.memory = memory;
    }

    @Override
    public int run(List<Column> columns, int rows, long[] targets) {
        Tier tier = tiering.choose(prepared.history(), rows, structure.operations());
        if (tier == Tier.SIMD && simd().equals(prepared.scalar())) {
            tier = Tier.SCALAR;
        }
        LoopRunner runner = prepare(tier);
        long start = System.nanoTime();
        int fault = runner.run(columns, rows, targets);
        if (tiering.isAdaptive() && fault == Loop.NO_FAULT) {
            prepared.history().record(tier, rows, System.nanoTime() - start);
        }
        tiering.count(tier, rows);
        return fault;
    }

    private LoopRunner prepare(Tier tier) {
        if (tier == Tier.INTERPRETER) {
            if (interpreter == null) {
                interpreter = new LoopInterpreter(loop);
            }
            return interpreter;
        }
        return (tier == Tier.SIMD ? simd() : prepared.scalar()).compiled(structure.parameters(), memory);
    }

    private CompiledPasses simd() {
        if (simd == null) {
            simd = tiering.vectors().map(prepared::inLanes).orElse(prepared.scalar());
        }
        return simd;
    }
}
