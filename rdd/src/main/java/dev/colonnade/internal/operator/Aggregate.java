package dev.colonnade.internal.operator;

import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Combination;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shuffle.ColumnarGrouping;
import dev.colonnade.internal.shuffle.Grouping;
import dev.colonnade.internal.shuffle.Pile;
import dev.colonnade.internal.shuffle.RareRepeats;
import dev.colonnade.internal.shuffle.Slabs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Combines the values of each key, which are totals already.
public record Aggregate(Combination combination) implements Operator.LikeItsInput, SelfContained {
    /// A slab with more groups for each row than this has the next one sorted, and not hashed. So is the first, if
    /// all of it was combined by one task.
    private static final double MOSTLY_UNIQUE = 0.9;

    @Override
    public Elements open(Computation computation) {
        Task task = computation.task();
        Pile pile = computation.pile(0);
        if (pile.rows() == 0) {
            return RowReader.EMPTY;
        }
        Grouping grouping = computation.own(Grouping.of(
                Program.identity(pile.shape()), pile.shape().columnTypes().size(), combination, task));
        Slabs slabs = Slabs.byHash(
                List.of(pile),
                piles -> piles.getFirst().bytes() <= task.memory().workingBytes(),
                task);
        var run = new Run(grouping, computation);
        return computation.own(slabs).flatMap(run::combine);
    }

    /// One partition's slabs.
    private static final class Run {
        private final Grouping grouping;
        private final Computation computation;
        private @Nullable RareRepeats rareRepeats;
        private long lastRows;
        private long lastGroups;

        Run(Grouping grouping, Computation computation) {
            this.grouping = grouping;
            this.computation = computation;
        }

        RowReader combine(Slabs.Slab slab) {
            Pile pile = slab.pile();
            RowReader groups = grouping instanceof ColumnarGrouping table
                            && table.shape().equals(pile.shape())
                            && (lastRows == 0 ? pile.isOneRun() : lastGroups > MOSTLY_UNIQUE * lastRows)
                            && !slab.isIndivisible()
                    ? bySorting(pile, table)
                    : byHashing(pile);
            lastRows = pile.rows();
            lastGroups = 0;
            return groups.peek(rows -> lastGroups += rows.count());
        }

        private RowReader bySorting(Pile pile, ColumnarGrouping table) {
            if (rareRepeats == null) {
                rareRepeats = computation.own(new RareRepeats(table, computation.task()));
            }
            try (Rows pairs = pile.readWhole(computation.task())) {
                return rareRepeats.combine(pairs, computation.demand());
            }
        }

        private RowReader byHashing(Pile pile) {
            grouping.expect(pile.rows());
            try (RowReader pairs = pile.read(computation.task())) {
                pairs.forEach(rows -> grouping.add(rows.batch()));
            } finally {
                if (grouping.mayHaveChangedInput() && pile.ownership() instanceof Pile.Ownership.Shared shared) {
                    shared.spoil().run();
                }
            }
            return grouping.drainInOrder();
        }
    }

    @Override
    public String describe() {
        return "read and combine";
    }
}
