package dev.colonnade.internal.table.aggregate;

import java.io.Serializable;
import java.util.List;

/// A function of the rows of a group.
///
/// @param function its name, in lower case
/// @param columns its arguments, as positions in the input
/// @param constants the literal arguments after them, such as a quantile's fraction
/// @param distinct whether equal values count once
public record AggregateCall(String function, List<Integer> columns, List<Object> constants, boolean distinct)
        implements Serializable {
    public AggregateCall {
        columns = List.copyOf(columns);
        constants = List.copyOf(constants);
    }
}
