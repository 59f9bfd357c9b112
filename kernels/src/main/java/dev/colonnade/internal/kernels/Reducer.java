package dev.colonnade.internal.kernels;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.loop.Reduction;
import dev.colonnade.internal.kernels.loop.Write;
import dev.colonnade.internal.kernels.offload.Launcher;
import dev.colonnade.internal.kernels.offload.Offloader;
import dev.colonnade.internal.memory.Buffer;
import dev.colonnade.internal.memory.Resource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/// Runs a program into sums, minima and the like, in one loop that stores no row.
public final class Reducer implements Resource {
    private final Program program;
    private final Loop.Scan scan;
    private final List<Write.Reduce> terms;
    private final Kernel kernel;
    private final Offloader offloader;
    private final Buffer accumulators;
    private final long[] targets;

    /// A number to reduce over the kept rows.
    public record Term(Reduction reduction, Expr value) {
        public static final Term COUNT = new Term(Reduction.SUM, Exprs.of(1L));
    }

    /// Only the program's filters and guards are used, and `terms` stand for its result.
    public Reducer(Program program, List<Term> terms, KernelContext context) {
        this.program = program;
        this.scan = scan(program, terms);
        this.terms = Lists.map(scan.writes(), Write.Reduce.class::cast);
        kernel = new Kernel(scan, context);
        offloader = context.offloader(scan::exprs, 0, new Halves());
        long bytesPerTerm = (long) Write.Reduce.LANES * Long.BYTES;
        accumulators = context.memory().allocate(bytesPerTerm * terms.size());
        targets = new long[terms.size()];
        Arrays.setAll(targets, term -> accumulators.address() + bytesPerTerm * term);
        reset();
    }

    /// The loop that reduces `terms` over the rows that a program keeps.
    public static Loop.Scan scan(Program program, List<Term> terms) {
        List<Write> writes = new ArrayList<>();
        terms.forEach(term -> writes.add(new Write.Reduce(term.value(), term.reduction(), writes.size())));
        return new Loop.Scan(program.fault(), program.keep(), writes);
    }

    /// Takes a batch of any length.
    ///
    /// @throws UserCodeException if a row faults, here or at the latest in [#finish]
    public void add(Batch input) {
        offloader.add(input);
    }

    private final class Halves implements Offloader.Target {
        @Override
        public boolean addOnDevice(List<Batch> batches, Launcher launcher) {
            Optional<long[]> results =
                    launcher.launch(batches, (device, rewrite, wave) -> device.reduce(scan.map(rewrite), wave));
            results.ifPresent(bits ->
                    terms.forEach(term -> setLane(term, 0, reduce(term, lane(term, 0), bits[term.target()]))));
            return results.isPresent();
        }

        @Override
        public void addOnCpu(Batch input) {
            if (kernel.run(input, targets) != Loop.NO_FAULT) {
                throw program.firstFault(input).exception();
            }
        }
    }

    /// The bits of each term over the rows since the last call, or its identity if there were none.
    public long[] finish() {
        offloader.flush();
        long[] results = new long[terms.size()];
        for (Write.Reduce term : terms) {
            long result = lane(term, 0);
            for (int lane = 1; lane < Write.Reduce.LANES; lane++) {
                result = reduce(term, result, lane(term, lane));
            }
            results[term.target()] = result;
        }
        reset();
        return results;
    }

    private void reset() {
        for (Write.Reduce term : terms) {
            long identity = term.identity().bits();
            for (int lane = 0; lane < Write.Reduce.LANES; lane++) {
                setLane(term, lane, identity);
            }
        }
    }

    private static long reduce(Write.Reduce term, long left, long right) {
        return term.reduction().apply(term.value().type(), left, right);
    }

    private long lane(Write.Reduce term, int lane) {
        return term.value().type().storage().read(targets[term.target()], lane);
    }

    private void setLane(Write.Reduce term, int lane, long bits) {
        term.value().type().storage().write(targets[term.target()], lane, bits);
    }

    @Override
    public void close() {
        offloader.close();
        kernel.close();
        accumulators.close();
    }
}
