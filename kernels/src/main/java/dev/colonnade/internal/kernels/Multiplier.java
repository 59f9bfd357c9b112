package dev.colonnade.internal.kernels;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.kernels.dense.LinearMap;
import dev.colonnade.internal.kernels.dense.Product;
import dev.colonnade.internal.kernels.offload.Launcher;
import dev.colonnade.internal.kernels.tier.TieredTiles;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import java.util.List;
import java.util.Optional;

/// Multiplies batches by a [LinearMap].
public final class Multiplier implements Resource {
    private final LinearMap map;
    private final Product product;
    private final TieredTiles tiles;
    private final Launcher launcher;
    private final MemoryBudget memory;

    public Multiplier(LinearMap map, KernelContext context) {
        this.map = map;
        product = new Product(map);
        tiles = new TieredTiles("product of " + map.inputs() + " by " + map.outputs(), context.tiering());
        memory = context.memory();
        launcher = new Launcher(
                DenseColumns.exprs(map.inputs()),
                DenseColumns.nanos(map.inputs() * map.outputs()),
                (double) map.outputs() * Double.BYTES,
                context.placement(),
                memory);
    }

    /// A `DOUBLE` column for each output, without nulls.
    ///
    /// @param inputs a `DOUBLE` column for each input. Under a null, any value may be read.
    public Batch multiply(Batch inputs) {
        return onDevice(inputs).orElseGet(() -> onCpu(inputs));
    }

    private Optional<Batch> onDevice(Batch inputs) {
        try (Batch streamed = DenseColumns.uncached(inputs)) {
            return launcher.accepts(streamed)
                    ? launcher.launch(List.of(streamed), (device, _, wave) -> Optional.of(device.multiply(wave, map)))
                    : Optional.empty();
        }
    }

    private Batch onCpu(Batch inputs) {
        int rows = inputs.rows();
        try (Batch outputs =
                Batch.generate(rows, map.outputs(), _ -> FixedColumn.allocate(DataType.DOUBLE, rows, memory))) {
            return tiles.run(rows, chosen -> {
                product.multiply(inputs, outputs, chosen);
                return outputs.share();
            });
        }
    }

    @Override
    public void close() {
        launcher.close();
    }
}
