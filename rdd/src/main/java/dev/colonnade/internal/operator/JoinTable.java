package dev.colonnade.internal.operator;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.group.KeyIndex;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.shape.Shape;

/// Finds the rows of a build batch that match each row of a probe batch. It deals in positions only.
///
/// ```
/// build keys   a b a        order    0 2 1 3      the rows, by the number of their key
/// their ids    0 1 0        starts   0 2 3 4      where each key's rows start in that
/// ```
///
/// After the real keys comes one more, for *no partner*, whose only row is the one after the batch's last. So a probe
/// row that is given alone is a match like any other.
final class JoinTable implements Resource {
    /// The id of a probe row that gives nothing.
    static final int SKIP = -1;

    /// For each row of the probe batch, the id of its key.
    final int[] ids = new int[Batch.MAX_ROWS];

    final int[] probeRows = new int[Batch.MAX_ROWS];
    final int[] buildRows = new int[Batch.MAX_ROWS];

    private final KeyIndex index;
    private final DenseKeys dense = new DenseKeys();
    private int[] idOfRow = {};
    private int[] starts = {};
    private int[] order = {};
    private int rows;
    private int probeCount;
    private int nextRow;
    private int matchesGiven;

    JoinTable(Shape key, KernelContext context) {
        this.index = KeyIndex.of(key, context);
    }

    void build(Batch keys) {
        index.clear();
        index.reserve(keys.rows());
        if (idOfRow.length <= keys.rows()) {
            idOfRow = new int[2 * keys.rows() + 1];
        }
        rows = 0;
        keys.forEachSlice(slice -> {
            index.add(slice, ids);
            System.arraycopy(ids, 0, idOfRow, rows, slice.rows());
            rows += slice.rows();
        });
        idOfRow[rows] = noPartner();
        dense.build(keys, idOfRow);
        if (!hasUniqueKeys()) {
            sortRowsById();
        }
    }

    /// Then each row's id is its position.
    private boolean hasUniqueKeys() {
        return index.size() == rows;
    }

    private void sortRowsById() {
        starts = new int[noPartner() + 3];
        order = order.length <= rows ? new int[idOfRow.length] : order;
        for (int row = 0; row <= rows; row++) {
            starts[idOfRow[row] + 2]++;
        }

        for (int id = 2; id < starts.length; id++) {
            starts[id] += starts[id - 1];
        }
        for (int row = 0; row <= rows; row++) {
            order[starts[idOfRow[row] + 1]++] = row;
        }
    }

    int noPartner() {
        return index.size();
    }

    int idOfBuildRow(int row) {
        return idOfRow[row];
    }

    /// Fills [#ids], which the caller may change before it asks for matches.
    void probe(Batch keys) {
        if (!dense.find(keys, ids)) {
            index.find(keys, ids);
        }
        probeCount = keys.rows();
        nextRow = 0;
        matchesGiven = 0;
    }

    /// Puts the next matches into [#probeRows] and [#buildRows], and returns how many there are: none at the end.
    int nextMatches() {
        return hasUniqueKeys() ? matchUnique() : matchRepeated();
    }

    /// Whether the last matches were the probe rows, each once.
    boolean matchedEachOnce(int count) {
        return hasUniqueKeys() && count == probeCount;
    }

    private int matchUnique() {
        int count = 0;
        for (int row = nextRow; row < probeCount; row++) {
            probeRows[count] = row;
            buildRows[count] = ids[row];
            count += ~ids[row] >>> 31;
        }
        nextRow = probeCount;
        return count;
    }

    private int matchRepeated() {
        int count = 0;
        int row = nextRow;
        for (; row < probeCount && count < Batch.MAX_ROWS; row++) {
            int id = ids[row];
            if (id == SKIP) {
                continue;
            }
            int from = starts[id] + matchesGiven;
            int to = Math.min(starts[id + 1], from + Batch.MAX_ROWS - count);
            for (int match = from; match < to; match++, count++) {
                probeRows[count] = row;
                buildRows[count] = order[match];
            }
            if (to < starts[id + 1]) {
                matchesGiven = to - starts[id];
                break;
            }
            matchesGiven = 0;
        }
        nextRow = row;
        return count;
    }

    @Override
    public void close() {
        index.close();
    }
}
