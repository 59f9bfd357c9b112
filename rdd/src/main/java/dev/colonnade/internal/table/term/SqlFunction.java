package dev.colonnade.internal.table.term;

import java.util.List;
import java.util.Locale;

/// A function or an operator. Each family of them is an enum.
interface SqlFunction {
    /// The enum constant's name.
    String name();

    default String sqlName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /// What it takes, such as `text, integer[, integer]` or `value, ...`. It is for messages, and also tells how many
    /// arguments there may be.
    String parameters();

    Typed bind(Arguments arguments);

    /// Where the argument after `earlier` is computed. Most functions need every argument in every row.
    default Site siteAfter(List<Operand> earlier) {
        return earlier.getFirst().site();
    }
}
