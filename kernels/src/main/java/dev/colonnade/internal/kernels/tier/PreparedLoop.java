package dev.colonnade.internal.kernels.tier;

import dev.colonnade.internal.collect.RecentlyUsed;
import dev.colonnade.internal.kernels.codegen.CompiledPasses;
import dev.colonnade.internal.kernels.codegen.ScalarRenderer;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.loop.Lowering;
import dev.colonnade.internal.kernels.loop.Passes;
import dev.colonnade.internal.kernels.simd.VectorSupport;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// A loop lowered and rendered, which takes longer than a short task's rows. Every task that builds the same loop on
/// the same columns gets the same one, whatever the values of its parameters.
final class PreparedLoop {
    private static final RecentlyUsed<Structure, PreparedLoop> BY_STRUCTURE = new RecentlyUsed<>();

    private final Loop loop;
    private final Structure structure;
    private final CompiledPasses scalar;
    private final LoopHistory history;
    private final Map<VectorSupport, CompiledPasses> simd = new ConcurrentHashMap<>();

    private PreparedLoop(Loop loop, Structure structure) {
        this.loop = loop;
        this.structure = structure;
        this.scalar = new CompiledPasses(
                Lowering.toRows(loop, structure.columns(), structure.targets()),
                structure.parameters(),
                ScalarRenderer::render);
        this.history = LoopHistory.of(scalar.sources());
    }

    /// @param structure that of `loop`
    static PreparedLoop of(Loop loop, Structure structure) {
        return BY_STRUCTURE.getOrMake(structure, () -> new PreparedLoop(loop, structure));
    }

    LoopHistory history() {
        return history;
    }

    CompiledPasses scalar() {
        return scalar;
    }

    /// The same object as [#scalar] if nothing runs in lanes.
    CompiledPasses inLanes(VectorSupport vectors) {
        return simd.computeIfAbsent(vectors, _ -> {
            Passes passes = Lowering.toLanes(loop, structure.columns(), structure.targets(), vectors);
            return passes.usesLanes() ? new CompiledPasses(passes, structure.parameters(), vectors::render) : scalar;
        });
    }
}
