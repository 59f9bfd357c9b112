package dev.colonnade.internal.kernels.tier;

import dev.colonnade.internal.kernels.dense.ScalarTiles;
import dev.colonnade.internal.kernels.dense.Tiles;
import java.util.List;
import java.util.function.Function;

/// Gives a matrix product the [Tiles] that a [Tiering] asks for. Nothing is generated, so nothing is interpreted.
public final class TieredTiles {
    private static final Tiles SCALAR = new ScalarTiles();

    private final Tiering tiering;
    private final LoopHistory history;

    /// @param shape the same for products that do as much for each row
    public TieredTiles(String shape, Tiering tiering) {
        this.tiering = tiering;
        this.history = LoopHistory.of(List.of(shape));
    }

    /// Runs the product of one batch.
    public <R> R run(int rows, Function<Tiles, R> product) {
        boolean inLanes = tiering.choose(history, rows, Tiles.SIZE * Tiles.SIZE) == Tier.SIMD
                && tiering.vectors().isPresent();
        Tier tier = inLanes ? Tier.SIMD : Tier.SCALAR;
        Tiles tiles = inLanes ? tiering.vectors().orElseThrow().tiles() : SCALAR;
        long start = System.nanoTime();
        R result = product.apply(tiles);
        if (tiering.isAdaptive()) {
            history.record(tier, rows, System.nanoTime() - start);
        }
        tiering.count(tier, rows);
        return result;
    }
}
