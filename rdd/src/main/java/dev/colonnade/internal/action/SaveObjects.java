package dev.colonnade.internal.action;

import dev.colonnade.internal.io.objects.ObjectFileWriter;
import dev.colonnade.internal.io.output.Part;
import dev.colonnade.internal.io.output.Parts;
import dev.colonnade.internal.io.output.Written;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.Task;

/// Writes a partition as an object file.
public record SaveObjects(Parts parts) implements Action<Written> {
    @Override
    public Written run(StepReader elements, Task task) {
        try (Part part = parts.create(task.attempt().partition(), "")) {
            var file = new ObjectFileWriter(part.stream(), task.memory());
            elements.rows().forEach(file::write);
            file.finish();
            return part.commit();
        }
    }
}
