package dev.colonnade.internal.ml.feature;

import static dev.colonnade.internal.schema.ColumnType.Simple.BIGINT;
import static dev.colonnade.internal.schema.ColumnType.Simple.DOUBLE;
import static dev.colonnade.internal.schema.ColumnType.Simple.VARCHAR;
import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.Lowered;
import dev.colonnade.internal.table.term.Binder;
import dev.colonnade.internal.table.term.QueryException;
import dev.colonnade.internal.table.term.Term;
import dev.colonnade.internal.table.term.Typed;
import dev.colonnade.internal.table.term.Types;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/// A table's rows as a pipeline reads them.
///
/// @param rows have each column once, under the name that the pipeline has for it
/// @param kinds what the columns that become features are converted to
/// @param numbered how many rows there are if each ends with its position, and otherwise 0
public record InputRows(Lowered rows, Map<String, Kind> kinds, long numbered) {
    /// Computes the columns of a new row.
    public interface Body extends Serializable {
        /// @param stored gives an input column as it is
        List<Value> apply(RowContext row, Function<String, Value> stored);
    }

    /// Rows of more doubles than this are computed in shorter batches.
    private static final int WIDE = 64;

    /// @param width how many doubles a row takes at its widest, here or later
    public PlanNode compute(String description, int width, Body body) {
        var binding = new Binding(rows.fields(), kinds, numbered);
        PlanNode input = width > WIDE ? rows.plan().then(new ShortBatches(width), false) : rows.plan();
        return input.then(new RowStep.Computed(description, program -> {
            List<Typed> columns = Lowered.columns(program.result(), binding.fields());
            RowContext row = binding.context(columns);
            Value result = Lowered.tuple(
                    body.apply(row, name -> columns.get(binding.indexOf(name)).stored()));
            return program.thenMap(
                    result,
                    row.guards().stream()
                            .map(guard -> guard.onlyIf(program.keep()))
                            .toList());
        }));
    }

    /// A row to learn the features' names and kinds from.
    public RowContext anyRow() {
        return new Binding(rows.fields(), kinds, numbered)
                .context(Lowered.columns(Value.read(Field.rowShape(rows.fields())), rows.fields()));
    }

    private record Binding(List<Field> fields, Map<String, Kind> kinds, long numbered) implements Serializable {
        int indexOf(String name) {
            return IntStream.range(0, fields.size())
                    .filter(index -> fields.get(index).name().equals(name))
                    .findFirst()
                    .orElseThrow();
        }

        RowContext context(List<Typed> columns) {
            return new RowContext(
                    (name, row) -> read(name, requireNonNull(kinds.get(name)), columns.get(indexOf(name)), row),
                    numbered > 0 ? new RowContext.Position(columns.getLast().value(), numbered) : null);
        }
    }

    private static Feature.Dense read(String name, Kind kind, Typed column, RowContext row) {
        var binder = new Binder(_ -> column, Exprs.TRUE);
        Function<ColumnType, Typed> as = type -> {
            try {
                return binder.bind(new Term.Cast(new Term.Slot(0, name), type, true));
            } catch (QueryException _) {
                throw new QueryException("The column " + ColumnNames.quote(name) + " has the type " + column.type()
                        + ", but the pipeline needs " + kind.describe() + " there.");
            }
        };
        Typed converted = switch (kind) {
            case NUMBER -> as.apply(DOUBLE);
            case INTEGER -> Kind.of(column.type()) == Kind.NUMBER ? whole(as.apply(DOUBLE)) : as.apply(BIGINT);
            case BOOLEAN -> as.apply(ColumnType.Simple.BOOLEAN);
            case TEXT -> as.apply(VARCHAR);
        };
        Expr present = kind != Kind.NUMBER && Types.isReal(column.type())
                ? Exprs.and(column.present(), Exprs.not(Doubles.isNan(column.value())))
                : column.present();
        row.refuseMisfit(
                Exprs.and(present, Exprs.not(converted.present())),
                name,
                kind,
                as.apply(VARCHAR).stored());
        return switch (kind) {
            case NUMBER -> Feature.Dense.ofNumber(name, Exprs.select(present, converted.value(), Doubles.NAN));
            case TEXT -> new Feature.Dense(name, kind, converted.value(), present, null);
            default -> new Feature.Dense(name, kind, Exprs.convert(converted.value(), Type.LONG), present, null);
        };
    }

    /// Null where a double has a fraction, which a cast would round away.
    private static Typed whole(Typed real) {
        Expr integer = Exprs.convert(real.value(), Type.LONG);
        return new Typed(BIGINT, integer, Exprs.apply(Op.EQUAL, Exprs.convert(integer, Type.DOUBLE), real.value()));
    }
}
