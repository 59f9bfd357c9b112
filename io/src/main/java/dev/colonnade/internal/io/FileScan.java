package dev.colonnade.internal.io;

import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.memory.MemoryBudget;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The requested columns of some files, in splits that can be read in parallel. It holds nothing open.
public interface FileScan extends Serializable {
    /// The type of each column in the batches: the requested one, or `TIMESTAMP_NANOS` for a `TIMESTAMP` that needs it.
    List<DataType> types();

    /// At least one. In order, they give the rows in file order.
    int splitCount();

    /// About how many rows there are, and rather too many than too few.
    long roughRows();

    /// The hosts on which a split is cheapest to read.
    default List<String> hosts(int split) {
        return List.of();
    }

    /// The same scan without the rows of other files. One that cannot leave them out need not.
    default FileScan only(Set<Input> files) {
        return this;
    }

    /// Reads a split. Batches have a column for each request, [Column#UNREAD] unless its position is in `needed`.
    Reader open(int split, BitSet needed, MemoryBudget memory);

    /// The batches of a split.
    interface Reader extends BatchReader {
        /// The file that the last batch came from. Only where a file is one row can a batch span several.
        String file();

        /// How many bad rows have been left out so far, as the user allowed, by a name for each piece of a file.
        default Map<String, Long> skippedRows() {
            return Map.of();
        }
    }
}
