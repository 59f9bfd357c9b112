package dev.colonnade.internal.ml.output;

import static java.util.Objects.requireNonNull;

import dev.colonnade.ColonnadeException;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Guard;
import dev.colonnade.internal.expr.Interpreter;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.kernels.codegen.RowFunction;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.RowContext;
import dev.colonnade.internal.ml.model.Pipeline;
import dev.colonnade.internal.table.term.Typed;
import dev.colonnade.ml.SparseRow;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A pipeline for single rows. It binds the same steps as a table does, and gets the columns of the same [Block]s.
public final class RowPipeline {
    private final List<String> inputs;
    private final List<Guard> guards;
    private final Block[] blocks;
    private final int width;
    /// Gives the blocks' columns, and then whether some guard fails.
    private final RowFunction function;

    public RowPipeline(Pipeline pipeline) {
        inputs = List.copyOf(pipeline.inputs().keySet());
        var row = new RowContext(
                (name, context) -> JavaValues.read(
                        name, requireNonNull(pipeline.inputs().get(name)), inputs.indexOf(name), context),
                null);
        List<Feature> features = pipeline.features(row).stream()
                .map(feature -> feature instanceof Feature.Dense dense ? dense.with(dense.number()) : feature)
                .toList();
        guards = List.copyOf(row.guards());
        blocks = features.stream().map(Block::of).toArray(Block[]::new);
        width = Block.width(List.of(blocks));
        Stream<Expr> columns = features.stream()
                .flatMap(feature -> Block.columnsOf(feature).stream())
                .map(Typed::value);
        function = new RowFunction(
                Stream.concat(columns, Stream.of(Guard.anyFails(guards)))
                        .map(column -> Exprs.convert(column, Type.DOUBLE))
                        .toList(),
                inputs.size());
    }

    public List<String> inputs() {
        return inputs;
    }

    public int width() {
        return width;
    }

    public double[] dense(@Nullable Object[] values) {
        double[] columns = columns(values);
        double[] features = new double[width];
        int column = 0;
        int first = 0;
        for (Block block : blocks) {
            if (!block.isSparse()) {
                features[first] = columns[column++];
            }
            for (int entry = 0; entry < block.entries(); entry++, column += 2) {
                if (columns[column] >= 0) {
                    features[first + (int) columns[column]] += columns[column + 1];
                }
            }
            first += block.width();
        }
        return features;
    }

    public SparseRow sparse(@Nullable Object[] values) {
        double[] columns = columns(values);
        // Each is a feature's index above the position of its value, so that sorting keeps the order of a sum.
        long[] entries = new long[columns.length];
        int count = 0;
        int column = 0;
        long first = 0;
        for (Block block : blocks) {
            if (!block.isSparse()) {
                entries[count++] = (first << Integer.SIZE) | column++;
            }
            for (int entry = 0; entry < block.entries(); entry++, column += 2) {
                if (columns[column] >= 0) {
                    entries[count++] = ((first + (long) columns[column]) << Integer.SIZE) | (column + 1);
                }
            }
            first += block.width();
        }
        Arrays.sort(entries, 0, count);
        return addUp(entries, count, columns);
    }

    private SparseRow addUp(long[] entries, int count, double[] columns) {
        int[] indices = new int[count];
        double[] sums = new double[count];
        int size = 0;
        for (int entry = 0; entry < count; entry++) {
            indices[size] = (int) (entries[entry] >>> Integer.SIZE);
            sums[size] += columns[(int) entries[entry]];
            boolean isLast = entry + 1 == count || entries[entry + 1] >>> Integer.SIZE != indices[size];
            size += isLast && sums[size] != 0 ? 1 : 0;
        }
        return new SparseRow(width, Arrays.copyOf(indices, size), Arrays.copyOf(sums, size));
    }

    private double[] columns(@Nullable Object[] values) {
        if (values.length != inputs.size()) {
            throw new ColonnadeException(
                    "The model takes " + inputs.size() + " values, " + inputs + ", but was given " + values.length
                            + ".",
                    null);
        }
        double[] columns = function.apply(values);
        if (columns[columns.length - 1] != 0) {
            throw failure(values);
        }
        return columns;
    }

    private ColonnadeException failure(@Nullable Object[] values) {
        UnaryOperator<Expr> known = Graphs.substitution(
                node -> node.readsInput() ? Exprs.objectParameter(Type.OBJECT, values[node.index()]) : null);
        var interpreter = new Interpreter();
        Guard failed = guards.stream()
                .map(guard -> guard.map(known))
                .filter(guard -> interpreter.node(guard.fails()).isTrue())
                .findFirst()
                .orElseThrow();
        return new ColonnadeException(String.valueOf(failed.raise(interpreter).getMessage()), null);
    }
}
