package dev.colonnade.internal.kernels.group;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.Range;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Reducer;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.offload.Launcher;
import dev.colonnade.internal.kernels.offload.Offloader;
import dev.colonnade.internal.memory.Resource;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A [GroupTable] that a GPU can work for. The device groups whole waves, and their groups are merged on the CPU,
/// unless there is only one wave, whose groups are then the answer.
final class OffloadingTable implements Resource {
    /// Finding a row's accumulator on the CPU, between a small array and a large hash table.
    private static final double GROUPING_NANOS = 4;

    private final Program program;
    private final Combiner combiner;
    private final GroupTable table;

    /// Null unless the combiner is field-wise. The CPU has to fold with any other, from pairs that the device may
    /// compute.
    private final @Nullable Offloader offloader;

    /// The last wave's groups, in the device's columns, until there is something to merge them with.
    private @Nullable Batch waveGroups;

    OffloadingTable(Program program, Combiner combiner, KernelContext context) {
        this.program = program;
        this.combiner = combiner;
        boolean offloads = combiner.isFieldWise();
        this.table = new GroupTable(program, combiner, offloads ? context.onCpu() : context);
        this.offloader = offloads ? context.offloader(this::deviceExprs, GROUPING_NANOS, new Halves()) : null;
    }

    private List<Expr> deviceExprs() {
        return Stream.concat(scan().exprs().stream(), table.key().stream()).toList();
    }

    private Loop.Scan scan() {
        return Reducer.scan(
                program,
                combiner.terms(((Value.Struct) program.result()).fields().getLast()));
    }

    void expect(long rows) {
        table.expect(rows);
    }

    int hashedGroups() {
        return table.hashedGroups() + (waveGroups == null ? 0 : waveGroups.rows());
    }

    long bytes() {
        return table.bytes() + (waveGroups == null ? 0 : waveGroups.bytes());
    }

    /// Takes a batch of any length.
    void add(Batch input) {
        if (offloader != null) {
            offloader.add(input);
        } else {
            table.add(input);
        }
    }

    private final class Halves implements Offloader.Target {
        @Override
        public boolean addOnDevice(List<Batch> batches, Launcher launcher) {
            mergeWaveGroups();
            List<Range> ranges = batches.stream()
                    .map(table::ranges)
                    .reduce(OffloadingTable::union)
                    .orElseThrow();
            waveGroups = launcher.launch(
                            batches,
                            (device, rewrite, wave) -> device.group(
                                    scan().map(rewrite),
                                    table.key().stream().map(rewrite).toList(),
                                    ranges,
                                    wave))
                    .orElse(null);
            return waveGroups != null;
        }

        @Override
        public void addOnCpu(Batch input) {
            table.add(input);
        }
    }

    private static List<Range> union(List<Range> left, List<Range> right) {
        return IntStream.range(0, left.size())
                .mapToObj(field -> left.get(field).union(right.get(field)))
                .toList();
    }

    private void mergeWaveGroups() {
        if (waveGroups != null) {
            try (BatchReader pairs = takeWaveGroups()) {
                pairs.forEach(table::addPairs);
            }
        }
    }

    private BatchReader takeWaveGroups() {

        try (Batch groups = requireNonNull(waveGroups)) {
            waveGroups = null;
            return groups.slices().map(table::unpack);
        }
    }

    /// See [GroupTable#drain].
    BatchReader drain() {
        if (offloader != null) {
            offloader.flush();
        }
        if (waveGroups != null && table.isEmpty()) {
            return takeWaveGroups();
        }
        mergeWaveGroups();
        return table.drain();
    }

    @Override
    public void close() {
        Stream.of(offloader, table, waveGroups).filter(Objects::nonNull).forEach(Resource::close);
    }
}
