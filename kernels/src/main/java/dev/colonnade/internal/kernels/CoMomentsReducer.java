package dev.colonnade.internal.kernels;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.dense.CoMoments;
import dev.colonnade.internal.kernels.dense.Gram;
import dev.colonnade.internal.kernels.offload.Launcher;
import dev.colonnade.internal.kernels.offload.Offloader;
import dev.colonnade.internal.kernels.tier.TieredTiles;
import dev.colonnade.internal.memory.Resource;
import java.util.List;
import java.util.Optional;

/// Takes the [CoMoments] of batches whose columns are all `DOUBLE` and without nulls.
public final class CoMomentsReducer implements Resource {
    private final Gram gram;
    private final TieredTiles tiles;
    private final Offloader offloader;
    private CoMoments total;

    /// @param columns from 1 to [CoMoments#MAX_COLUMNS]
    public CoMomentsReducer(int columns, KernelContext context) {
        gram = new Gram(columns);
        tiles = new TieredTiles("Gram matrix of " + columns, context.tiering());
        total = CoMoments.none(columns);
        offloader = context.offloader(
                () -> DenseColumns.exprs(columns), DenseColumns.nanos(columns * (columns + 1) / 2), new Halves());
    }

    /// Takes a batch of any length.
    public void add(Batch input) {
        try (Batch streamed = DenseColumns.uncached(input)) {
            offloader.add(streamed);
        }
    }

    public CoMoments total() {
        offloader.flush();
        return total;
    }

    private final class Halves implements Offloader.Target {
        @Override
        public boolean addOnDevice(List<Batch> batches, Launcher launcher) {
            Optional<CoMoments> ofWave = launcher.launch(
                    batches, (device, _, wave) -> Optional.of(device.coMoments(wave, Gram.centre(batches))));
            ofWave.ifPresent(more -> total = total.merge(more));
            return ofWave.isPresent();
        }

        @Override
        public void addOnCpu(Batch input) {
            total = total.merge(tiles.run(input.rows(), chosen -> gram.of(input, chosen)));
        }
    }

    @Override
    public void close() {
        offloader.close();
    }
}
