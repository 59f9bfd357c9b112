package dev.colonnade.internal.ml.model;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.io.TypedFiles;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.Kind;
import dev.colonnade.internal.ml.feature.RowContext;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import java.io.Serializable;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Stream;

/// A fitted spec.
///
/// @param inputs the columns that become features, in the order that the spec first names them
public record Pipeline(List<String> keep, SequencedMap<String, Kind> inputs, List<Chain> chains)
        implements Serializable {
    public List<Feature> features(RowContext row) {
        return chains.stream()
                .<Feature>flatMap(chain -> chain.features(row).stream())
                .toList();
    }

    /// The features of any row, for their names and kinds.
    public List<Feature> features() {
        return forNewRows().features(new RowContext((name, _) -> placeholder(name), null));
    }

    private Feature.Dense placeholder(String name) {
        Kind kind = requireNonNull(inputs.get(name), () -> "the column " + name + " is not among the inputs");
        return switch (kind) {
            case NUMBER -> Feature.Dense.ofNumber(name, Exprs.column(0, DataType.DOUBLE));
            case TEXT -> new Feature.Dense(name, kind, Exprs.column(0, DataType.STRING), Exprs.valid(0), null);
            default -> new Feature.Dense(name, kind, Exprs.column(0, DataType.LONG), Exprs.valid(0), null);
        };
    }

    /// A name that repeats, or is that of a kept column, gets `_1`, then `_2`.
    public List<String> featureNames() {
        List<Field> fields = Stream.concat(
                        keep.stream(), features().stream().flatMap(feature -> feature.names().stream()))
                .map(name -> new Field(name, ColumnType.Simple.DOUBLE, false))
                .toList();
        return TypedFiles.withDistinctNames(fields).stream()
                .skip(keep.size())
                .map(Field::name)
                .toList();
    }

    public Pipeline forNewRows() {
        return new Pipeline(keep, inputs, chains.stream().map(Chain::forNewRows).toList());
    }
}
