package dev.colonnade.internal.table;

import dev.colonnade.internal.io.TypeTooNarrowException;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.aggregate.SumTooNarrowException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/// What can still widen the types of a relation: CSV files that were only sampled, and sums that are kept to 64 bits
/// for as long as they fit.
///
/// @param sums the [Step.Group#hasWideSums] of each group that has a sum
record OpenTypes(Set<Step.Scan> scans, Set<AtomicBoolean> sums) {
    static OpenTypes of(Step step, List<Relation> inputs) {
        Set<Step.Scan> scans = new HashSet<>();
        Set<AtomicBoolean> sums = new HashSet<>();
        for (Relation input : inputs) {
            scans.addAll(input.openTypes().scans);
            sums.addAll(input.openTypes().sums);
        }
        switch (step) {
            case Step.Scan scan -> scans.add(scan);
            case Step.Group group when group.hasSum() -> sums.add(group.hasWideSums());
            default -> {}
        }
        return new OpenTypes(scans, sums);
    }

    /// A number that grows whenever a type changes.
    int version() {
        int version = 0;
        for (Step.Scan scan : scans) {
            version += scan.widenings().get();
        }
        for (AtomicBoolean isWide : sums) {
            version += isWide.get() ? 1 : 0;
        }
        return version;
    }

    /// Makes the files' types certain, which may take a pass over them.
    ///
    /// @return whether any has changed
    boolean settleFiles() {
        int before = version();
        for (Step.Scan scan : scans) {
            List<Field> sampled = scan.files().fields();
            scan.files().settleTypes();
            if (!scan.files().fields().equals(sampled)) {
                scan.widenings().incrementAndGet();
            }
        }
        return version() != before;
    }

    /// A copy for [#widen] to use up.
    OpenTypes forOneQuery() {
        return new OpenTypes(new HashSet<>(scans), new HashSet<>(sums));
    }

    /// Makes room for what a job has failed on. Once is enough for each cause, unless the files are changing.
    ///
    /// @return whether the job should run again
    boolean widen(Throwable reason) {
        if (reason instanceof SumTooNarrowException && !sums.isEmpty()) {
            sums.forEach(isWide -> isWide.set(true));
            sums.clear();
            return true;
        }
        for (Step.Scan scan : scans) {
            if (reason instanceof TypeTooNarrowException narrow && scan.files().widen(narrow)) {
                scan.widenings().incrementAndGet();
                return scans.remove(scan);
            }
        }
        return false;
    }
}
