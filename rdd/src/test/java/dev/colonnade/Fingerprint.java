package dev.colonnade;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;

/// Stands for all the elements of a partition, in their order.
record Fingerprint(long count, long hash) implements Serializable {
    static List<Fingerprint> of(Dataset<?> dataset) {
        return dataset.runJob(elements -> {
            long count = 0;
            long hash = 0;
            for (; elements.hasNext(); count++) {
                hash = hash * 0x9E3779B97F4A7C15L + Objects.hashCode(elements.next());
            }
            return new Fingerprint(count, hash);
        });
    }
}
