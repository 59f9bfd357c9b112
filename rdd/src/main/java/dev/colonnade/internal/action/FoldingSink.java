package dev.colonnade.internal.action;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.group.Aggregator;
import dev.colonnade.internal.kernels.group.Combiner;
import dev.colonnade.internal.pipeline.Pending;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.pipeline.Sink;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.Shape;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Folds a program's rows in order, as a grouping in which every row has the same key, and hands over the total at the
/// end if there was any row.
final class FoldingSink implements Sink {
    private final Shape group;
    private final Aggregator aggregator;
    private final Consumer<@Nullable Object> total;

    FoldingSink(Pending first, Combiner combiner, Task task, Consumer<@Nullable Object> total) {
        Value key = Value.of(Exprs.of(0));
        Program pairs = first.program().giving(Pairs.of(key, first.program().result()));
        this.group = Pairs.of(key.shape(), combiner.shape());
        this.aggregator = new Aggregator(pairs, first.input().width(), combiner, task.kernels());
        this.total = total;
    }

    @Override
    public void add(Batch input) {
        aggregator.add(input);
    }

    @Override
    public void finish() {
        try (RowReader groups = RowReader.of(group, aggregator.drain())) {
            groups.forEach(rows ->
                    total.accept(Pairs.cast(new Decoder().decode(rows)[0]).value()));
        }
    }

    @Override
    public void close() {
        aggregator.close();
    }
}
