package dev.colonnade.internal.ml.feature;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.kernels.heap.Utf8Function;
import dev.colonnade.internal.table.term.QueryException;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One or more of a pipeline's columns.
public sealed interface Feature {
    /// The most features that can each be an expression, or a table's column, of their own.
    int MAX_DENSE = 10_000;

    List<String> names();

    /// One column.
    ///
    /// @param value a double for a number, a string for text, and otherwise a long
    /// @param present always true for a number
    /// @param fill what stands for text that is not present. It is kept apart so that `value` stays a bare column,
    ///     which is counted and looked up by dictionary codes or bytes.
    record Dense(
            String name,
            Kind kind,
            Expr value,
            Expr present,
            @Nullable String fill) implements Feature {
        public static Dense ofNumber(String name, Expr value) {
            return new Dense(name, Kind.NUMBER, value, Exprs.TRUE, null);
        }

        @Override
        public List<String> names() {
            return List.of(name);
        }

        public Expr isMissing() {
            if (kind == Kind.NUMBER) {
                return Doubles.isNan(value);
            }
            return fill == null ? Exprs.not(present) : Exprs.FALSE;
        }

        /// The value as a double, with NaN for a missing one.
        ///
        /// @throws QueryException if it is text
        public Expr number() {
            if (kind == Kind.TEXT) {
                throw new QueryException("The column " + ColumnNames.quote(name) + " holds text, but numbers are"
                        + " needed. Encode it first, with one_hot, ordinal, frequency, target_encode or hash.");
            }
            return Exprs.select(present, Exprs.convert(value, Type.DOUBLE), Doubles.NAN);
        }

        /// See [Kind]. It is arbitrary for a missing value.
        public Expr word() {
            return kind.word(value);
        }

        /// The same name for another number.
        public Dense with(Expr number) {
            return ofNumber(name, number);
        }

        /// This feature with `replacement`, which is of its kind, in place of missing values.
        public Dense filledWith(Object replacement) {
            if (kind == Kind.TEXT) {
                return fill == null ? new Dense(name, kind, value, present, (String) replacement) : this;
            }
            long word = kind.word(replacement);
            Expr known = kind == Kind.NUMBER ? Doubles.of(Kind.number(word)) : Exprs.parameter(Type.LONG, word);
            return new Dense(name, kind, Exprs.select(isMissing(), known, value), Exprs.TRUE, null);
        }

        /// A function of this text, which is arbitrary for a missing value.
        public Expr call(Utf8Function function) {
            Expr result = function.call(value);
            return fill == null ? result : Exprs.select(present, result, Doubles.of(function.ofString(fill)));
        }
    }

    /// Columns that are zero but for a few entries. Entries with the same index add up, in order, from zero.
    record Sparse(List<String> names, List<Entry> entries) implements Feature {
        public Sparse(int width, IntFunction<String> name, List<Entry> entries) {
            this(new Names(width, name), entries);
        }

        private Dense column(int index) {
            Expr position = Exprs.parameter(Type.INT, index);
            Expr sum = Doubles.ZERO;
            for (Entry entry : entries) {
                Expr isHere = Exprs.apply(Op.EQUAL, entry.index(), position);
                sum = Doubles.plus(sum, Exprs.select(isHere, entry.value(), Doubles.ZERO));
            }
            return Dense.ofNumber(names.get(index), sum);
        }
    }

    /// @param index an `int`: the position in the block, or -1 if the row has no such entry
    /// @param value a double
    record Entry(Expr index, Expr value) {}

    /// Each column on its own.
    static List<Dense> dense(List<? extends Feature> features) {
        requireNarrow(
                features.stream().mapToLong(feature -> feature.names().size()).sum());
        return features.stream()
                .flatMap(feature -> switch (feature) {
                    case Dense dense -> Stream.of(dense);
                    case Sparse sparse ->
                        IntStream.range(0, sparse.names().size()).mapToObj(sparse::column);
                })
                .toList();
    }

    /// @throws QueryException if so many features are more than [#MAX_DENSE]
    static void requireNarrow(long width) {
        if (width > MAX_DENSE) {
            throw new QueryException(String.format(
                    Locale.ROOT,
                    "There would be %,d dense features, and the limit is %,d. Make fewer, or let one_hot and hash be"
                            + " the last of their steps and write them in a sparse form.",
                    width,
                    MAX_DENSE));
        }
    }
}
