package dev.colonnade.internal.action;

import dev.colonnade.internal.io.output.Part;
import dev.colonnade.internal.io.output.Parts;
import dev.colonnade.internal.io.output.Written;
import dev.colonnade.internal.io.text.LineWriter;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.ObjectReader;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.pipeline.Stretch;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.plan.UserCode;
import dev.colonnade.internal.shape.Decoder;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Writes a partition as one line for each element.
public record SaveText(Parts parts) implements Action<Written> {
    @Override
    public Demand demand() {
        return Demand.OBJECTS;
    }

    @Override
    public Written run(StepReader elements, Task task) {
        try (Part part = parts.create(task.attempt().partition(), "")) {
            var lines = new LineWriter(part.stream());
            var decoder = new Decoder();
            Consumer<@Nullable Object> print = element -> lines.write(UserCode.call(() -> "" + element));
            for (Stretch next = elements.nextResults(); next != null; next = elements.nextResults()) {
                switch (next) {
                    case ObjectReader objects -> objects.forEachRemaining(print);
                    case RowReader batches ->
                        batches.forEach(rows -> {
                            if (rows.shape().javaClass() == String.class) {
                                lines.write(rows.batch().column(0));
                            } else {
                                Arrays.stream(decoder.decode(rows)).forEach(print);
                            }
                        });
                }
            }
            lines.flush();
            return part.commit();
        }
    }
}
