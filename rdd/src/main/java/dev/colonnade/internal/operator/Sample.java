package dev.colonnade.internal.operator;

import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.PickedRows;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.shape.Decoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Keeps each element as often as a sampler says.
public record Sample(Sampler sampler) implements Operator.LikeItsInput, SelfContained {
    private static final int FIRST_CAPACITY = 64;

    @Override
    public Elements open(Computation computation) {
        Demand demand = computation.demand();
        Sampler.Draws draws = sampler.start(computation.partition());
        var decoder = new Decoder();
        RowReader input = computation
                .input(0, sampler.needsKeys() ? demand.readingAll() : demand)
                .rows();
        return input.flatMap(rows -> {
            @Nullable Object[] pairs = sampler.needsKeys() ? decoder.decode(rows) : null;
            int[] positions = new int[FIRST_CAPACITY];
            int count = 0;
            for (int row = draws.skip(rows.count());
                    row < rows.count();
                    row += 1 + draws.skip(rows.count() - row - 1)) {
                for (int times = draws.next(
                                pairs == null ? null : Pairs.cast(pairs[row]).key());
                        times > 0;
                        times--) {
                    positions = count < positions.length
                            ? positions
                            : Arrays.copyOf(positions, Math.multiplyExact(2, count));
                    positions[count++] = row;
                }
            }
            return new PickedRows(rows, positions, count, demand, computation.memory());
        });
    }

    @Override
    public String describe() {
        return "sample";
    }
}
