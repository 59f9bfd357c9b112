package dev.colonnade.internal.shuffle;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.group.Combiner;
import dev.colonnade.internal.lift.Lifted;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Combination;
import dev.colonnade.internal.plan.Task;

/// Combines the values of equal keys among a program's results.
public interface Grouping extends Resource {
    /// @param inputColumns how many columns the program's input has
    static Grouping of(Program program, int inputColumns, Combination combination, Task task) {
        return switch (combination) {
            case Combination.Builtin builtin -> builtin.grouping(program, inputColumns, task);
            case Combination.Lambdas lambdas -> lifting(program, inputColumns, lambdas, task);
        };
    }

    private static Grouping lifting(Program program, int inputColumns, Combination.Lambdas combination, Task task) {
        return switch (GroupingPlan.of(program, values -> combination.lift(values, task))) {
            case GroupingPlan.InColumns(Program pairs, Combiner combiner) ->
                new ColumnarGrouping(pairs, inputColumns, combiner, task);
            case GroupingPlan.ByObjectKey _ -> new ObjectGrouping(program, combination, task);
            case GroupingPlan.ByCalling(Lifted.Fallback why) -> {
                task.fallBack(combination.name(), why);
                yield new ObjectGrouping(program, combination, task);
            }
        };
    }

    /// Says about how many rows will come before the next [#drain].
    void expect(long rows);

    /// Takes a batch of any length.
    void add(Batch input);

    /// How many groups are in a hash table.
    int hashedGroups();

    /// Whether the groups take more memory than they should.
    boolean isShortOfMemory();

    /// Whether the user's function has given back an operand that could not be copied, and so may have changed it.
    default boolean mayHaveChangedInput() {
        return false;
    }

    /// The groups so far, as pairs. Once the reader is closed, the grouping is empty and can be filled again.
    RowReader drain();

    /// Likewise, in the order of their keys' [Buckets#spread]. A table's own order changes with memory and backend.
    RowReader drainInOrder();
}
