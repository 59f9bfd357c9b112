package dev.colonnade.internal.action;

import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.ObjectReader;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.HeapRows;
import dev.colonnade.internal.shape.Rows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Gives the first elements as objects.
///
/// @param defers whether each may be made only when it is read, and anew each time
public record Collect(int limit, boolean defers) implements Action<Collected>, SelfContained {
    public static final Collect ALL = new Collect(Integer.MAX_VALUE, false);

    /// For elements that are read once.
    public static final Collect DEFERRED = new Collect(Integer.MAX_VALUE, true);

    @Override
    public Demand demand() {
        return limit == ALL.limit ? Demand.ALL_OBJECTS : Demand.OBJECTS;
    }

    @Override
    public Collected run(StepReader elements, Task task) {
        var collected = new Collected();
        var decoder = new Decoder();
        while (collected.size() < limit) {
            switch (elements.nextResults()) {
                case null -> {
                    return collected;
                }
                case RowReader batches -> addBatches(batches, decoder, collected);
                case ObjectReader objects -> collected.add(first(objects, room(collected)));
            }
        }
        return collected;
    }

    private int room(Collected collected) {
        return (int) (limit - collected.size());
    }

    private void addBatches(RowReader batches, Decoder decoder, Collected collected) {
        while (collected.size() < limit) {
            try (Rows rows = batches.next()) {
                if (rows == null) {
                    return;
                }
                try (var wanted =
                        new Rows(rows.shape(), rows.batch().slice(0, Math.min(rows.count(), room(collected))))) {
                    collected.add(defers ? decoder.defer(wanted) : new HeapRows(decoder.decode(wanted)));
                }
            }
        }
    }

    private HeapRows first(ObjectReader objects, int count) {
        List<@Nullable Object> first = new ArrayList<>();
        if (limit == ALL.limit) {
            objects.forEachRemaining(first::add);
        }
        while (first.size() < count && objects.hasNext()) {
            first.add(objects.next());
        }
        return new HeapRows(first.toArray());
    }
}
