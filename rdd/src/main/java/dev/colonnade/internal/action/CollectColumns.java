package dev.colonnade.internal.action;

import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Decoder;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Gives a table's rows a batch at a time, without an object for each value.
public record CollectColumns() implements Action<List<CollectColumns.Page>>, SelfContained {
    /// @param columns may box a value each time that it is read
    public record Page(int rows, List<List<@Nullable Object>> columns) implements Serializable {}

    @Override
    public List<Page> run(StepReader elements, Task task) {
        List<Page> pages = new ArrayList<>();
        var decoder = new Decoder();
        elements.rows().forEach(rows -> pages.add(new Page(rows.count(), decoder.deferFields(rows))));
        return pages;
    }
}
