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
                int times =
                        draws.next(pairs == null ? null : Pairs.cast(pairs[row]).key());
                if (times >= positions.length - count) {
                    positions = Arrays.copyOf(positions, Math.multiplyExact(2, Math.addExact(count, times)));
                }
                // Written even if it is not taken, since a branch on that cannot be predicted.
                positions[count] = row;
                if (times > 1) {
                    Arrays.fill(positions, count, count + times, row);
                }
                count += times;
            }
            return count == 0 ? RowReader.EMPTY : new PickedRows(rows, positions, count, demand, computation.memory());
        });
    }

    @Override
    public String describe() {
        return "sample";
    }
}
