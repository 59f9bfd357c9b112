package dev.colonnade.internal.source;

import dev.colonnade.internal.io.objects.ObjectFiles;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Source;
import java.util.List;

/// The elements in object files, one partition for each file.
public record ObjectFileSource(ObjectFiles files, String location) implements Source {
    @Override
    public List<String> preferredLocations(int partition) {
        return files.hosts(partition);
    }

    @Override
    public int partitions() {
        return files.count();
    }

    @Override
    public Elements open(Computation computation) {
        ObjectFiles.Reader reader = computation.own(files.open(computation.partition(), computation.memory()));
        return (RowReader) reader::next;
    }

    @Override
    public String describe() {
        return "read " + files.describe();
    }
}
