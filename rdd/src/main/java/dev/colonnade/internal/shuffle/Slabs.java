package dev.colonnade.internal.shuffle;

import dev.colonnade.internal.block.Block;
import dev.colonnade.internal.block.BlockWriter;
import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.partition.Buckets;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.Rows;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Takes one or more piles of plain pairs in step, as slabs that are small enough to work on in memory. All the rows of
/// a key are in the same slab, and slabs come in the order of what the buckets were chosen by.
///
/// Small buckets are joined. One that does not fit is sampled and split into [KeyRanges], and so on, until its parts
/// fit or cannot be told apart.
public final class Slabs implements Resource {
    /// Enough to make the setting up of a slab cheap, and few enough to stay in the cache.
    private static final int JOINED_ROWS = Batch.MAX_ROWS;

    /// A bucket this short is not worth a slab of its own.
    private static final int TRIFLING_ROWS = 256;

    /// Sorting more than this at once is slower than splitting it first, since it leaves the cache.
    private static final long MAX_SORTED_BYTES = 8 << 20;

    private static final int SPLIT_INTO = 32;
    private static final int SAMPLED_ROWS = 16 * SPLIT_INTO;

    private final boolean isByHash;
    private final Ordering ordering;
    private final UnaryOperator<Rows> basis;
    private final Predicate<List<Pile>> fits;
    private final Task task;
    private final Scope scope = new Scope();
    private final Deque<Level> levels = new ArrayDeque<>();

    /// @param isIndivisible whether it is here although it does not fit, since its rows all have the same basis
    public record Slab(List<Pile> piles, boolean isIndivisible) {
        public Pile pile() {
            return piles.getFirst();
        }
    }

    private static final class Level {
        final List<Pile> piles;
        final boolean isByRanges;
        final Scope blocks;
        int next;

        Level(List<Pile> piles, boolean isByRanges, Scope blocks) {
            this.piles = piles;
            this.isByRanges = isByRanges;
            this.blocks = blocks;
        }

        int buckets() {
            return piles.getFirst().buckets();
        }

        List<Pile> slice(int from, int to) {
            return Lists.map(piles, pile -> pile.slice(from, to));
        }

        long rows(int from, int to) {
            long rows = 0;
            for (Pile pile : piles) {
                rows += pile.slice(from, to).rows();
            }
            return rows;
        }
    }

    private Slabs(
            List<Pile> piles,
            boolean isByHash,
            Ordering ordering,
            UnaryOperator<Rows> basis,
            Predicate<List<Pile>> fits,
            Task task) {
        this.isByHash = isByHash;
        this.ordering = ordering;
        this.basis = basis;
        this.fits = fits;
        this.task = task;
        levels.push(new Level(piles, !isByHash && piles.getFirst().buckets() > 1, new Scope()));
    }

    /// Accepts the slabs of one pile that are best sorted whole.
    public static Predicate<List<Pile>> quickToSort(Task task) {
        long limit = Math.min(MAX_SORTED_BYTES, task.memory().workingBytes());
        return piles -> piles.getFirst().bytes() <= limit;
    }

    /// For piles in the buckets of [Routing.ByKey].
    public static Slabs byHash(List<Pile> piles, Predicate<List<Pile>> fits, Task task) {
        var hasher = new KeyHasher(task.kernels().onCpu());
        var slabs = new Slabs(piles, true, Ordering.NATURAL, hasher::spread, fits, task);
        slabs.scope.add(hasher);
        return slabs;
    }

    /// For a pile in one bucket, or in those of [Routing.InOrder] with the same ordering.
    public static Slabs byKey(Pile pile, Ordering ordering, Predicate<List<Pile>> fits, Task task) {
        return new Slabs(List.of(pile), false, ordering, Pairs::keys, fits, task);
    }

    /// The elements that `work` makes of each slab. A slab has some rows, and is valid until its reader is closed.
    public RowReader flatMap(Function<Slab, RowReader> work) {
        return scope.add(RowReader.concat(() -> {
            Slab slab = next();
            return slab == null ? null : work.apply(slab);
        }));
    }

    private @Nullable Slab next() {
        while (!levels.isEmpty()) {
            Level level = levels.element();
            int from = level.next;
            if (level.rows(from, level.buckets()) == 0) {
                levels.pop().blocks.close();
                continue;
            }
            level.next = endOfSlab(level, from);
            List<Pile> piles = level.slice(from, level.next);
            if (level.rows(from, level.next) == 0) {
                continue;
            }
            if (fits.test(piles)) {
                return new Slab(piles, false);
            }
            if ((level.isByRanges && from % 2 == 1) || (isByHash && haveOneKey(piles))) {
                return new Slab(piles, true);
            }
            levels.push(split(piles));
        }
        return null;
    }

    /// Only a single bucket may be too large.
    private int endOfSlab(Level level, int from) {
        int to = from + 1;
        while (to < level.buckets()
                && (level.rows(from, to + 1) <= JOINED_ROWS || level.rows(to, to + 1) <= TRIFLING_ROWS)
                && fits.test(level.slice(from, to + 1))) {
            to++;
        }
        return to;
    }

    /// Finding that out is much quicker than splitting in vain, and with more keys it ends at the first batch.
    private boolean haveOneKey(List<Pile> piles) {
        try (var numbers = new GroupNumbers(Pairs.key(piles.getFirst().shape()), task.kernels())) {
            for (Pile pile : piles) {
                try (RowReader reader = pile.read(task)) {
                    for (Rows next; numbers.count() <= 1 && (next = reader.next()) != null; ) {
                        try (Rows pairs = next) {
                            var _ = numbers.of(pairs.batch());
                        }
                    }
                }
            }
            return numbers.count() == 1;
        }
    }

    private Level split(List<Pile> piles) {
        KeyRanges ranges = KeyRanges.of(sample(piles), SPLIT_INTO, ordering);
        var blocks = new Scope();
        try (var guard = new Scope();
                var locator = new RangeLocator(ranges, task.memory())) {
            guard.add(blocks);
            List<Pile> parts = new ArrayList<>();
            for (Pile pile : piles) {
                Block block = blocks.add(rewrite(pile, ranges, locator));
                Pile part = Pile.of(
                        block.chunks(), 0, ranges.buckets(), new Pile.Ownership.Private(), blocks, task.memory());
                parts.add(part.as(pile.shape()));
            }
            requireProgress(parts, ranges);
            return guard.handOver(new Level(parts, true, blocks));
        }
    }

    /// Some row is equal to each bound, unless a comparator or a hash code is inconsistent. Then splitting would
    /// never end.
    private static void requireProgress(List<Pile> parts, KeyRanges ranges) {
        if (IntStream.range(0, ranges.bounds().size())
                .allMatch(bound -> parts.stream()
                        .allMatch(
                                part -> part.slice(2 * bound + 1, 2 * bound + 2).rows() == 0))) {
            throw new IllegalArgumentException(
                    "A key is not equal to itself: its comparator or hashCode breaks its contract");
        }
    }

    private Block rewrite(Pile pile, KeyRanges ranges, RangeLocator locator) {
        Router router = pairs -> {
            try (Rows keys = basis.apply(pairs)) {
                return locator.locate(keys);
            }
        };
        try (BlockWriter block = task.blocks().scratch();
                var writer = new ShuffleWriter(new Buckets(ranges.buckets(), 1), router, block, task);
                RowReader rows = pile.read(task)) {
            rows.forEach(writer::write);
            return writer.finish();
        }
    }

    private List<KeyRanges.Sampled> sample(List<Pile> piles) {
        var sampler = new KeySampler(SAMPLED_ROWS, task.memory());
        for (Pile pile : piles) {
            try (RowReader reader = pile.read(task)) {
                reader.forEach(rows -> sampler.add(rows.batch(), picked -> {
                    try (Rows keys = basis.apply(new Rows(rows.shape(), picked))) {
                        return Arrays.asList(new Decoder().decode(keys));
                    }
                }));
            }
        }
        return sampler.sample();
    }

    @Override
    public void close() {
        scope.close();
        while (!levels.isEmpty()) {
            levels.pop().blocks.close();
        }
    }
}
