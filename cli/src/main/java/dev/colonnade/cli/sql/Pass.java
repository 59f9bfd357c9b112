package dev.colonnade.cli.sql;

import dev.colonnade.Row;
import dev.colonnade.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/// One translation of a query. Some subqueries have to be answered before the query around them can be planned. A first
/// pass only pretends to, so that a mistake anywhere is found before any of them runs.
final class Pass {
    private final boolean isRehearsal;
    private final Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
    private boolean hasPretended;

    Pass(boolean isRehearsal) {
        this.isRehearsal = isRehearsal;
    }

    /// The table's rows, or none in a rehearsal.
    List<Row> rowsOf(Table table) {
        hasPretended |= isRehearsal;
        return isRehearsal ? List.of() : table.collect();
    }

    boolean hasPretended() {
        return hasPretended;
    }

    /// The same throughout the query.
    Instant now() {
        return now;
    }
}
