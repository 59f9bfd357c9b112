package dev.colonnade.internal.ml.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.ml.feature.Categories;
import dev.colonnade.internal.ml.feature.Doubles;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.Lookup;
import dev.colonnade.internal.ml.feature.RowContext;
import dev.colonnade.internal.ml.statistic.CategoryCounts;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// A column for each frequent category, and one for all the infrequent ones if there are any.
///
/// @param minFrequency a count, or below 1 a share of the rows
record OneHot(CategoryCounts.Order order, double minFrequency, int maxCategories, Drop drop, Unknown handleUnknown)
        implements ColumnEstimator {
    /// Which column is left out.
    enum Drop {
        NONE,
        FIRST,
        LAST,
        /// The first, if there are two.
        IF_BINARY
    }

    /// @param categories the `frequent` ones, and then the others
    record Indicators(Drop drop, Unknown handleUnknown, int frequent, Categories categories)
            implements ColumnTransform {
        Indicators {
            Objects.checkIndex(frequent, categories.size() + 1);
        }

        @Override
        public Feature apply(Feature.Dense input, RowContext row) {
            boolean hasInfrequent = frequent < categories.size();
            int columns = frequent + (hasInfrequent ? 1 : 0);
            int first = drop == Drop.FIRST || (drop == Drop.IF_BINARY && columns == 2) ? 1 : 0;
            int end = drop == Drop.LAST ? columns - 1 : columns;
            int ofUnknown = hasInfrequent && handleUnknown == Unknown.INFREQUENT ? frequent : Categories.NONE;
            Expr found = handleUnknown.handle(input, Lookup.position(input, categories), ofUnknown, row);
            Expr index = Exprs.convert(found, Type.INT);
            index = hasInfrequent ? Exprs.apply(Op.MIN, index, integer(frequent)) : index;
            return new Feature.Sparse(
                    end - first,
                    at -> input.name() + "_" + (first + at < frequent ? categories.name(first + at) : "infrequent"),
                    List.of(new Feature.Entry(
                            end - first == columns ? index : within(index, first, end), Doubles.ONE)));
        }

        /// The position among those from `first` up to `end`, or none.
        private static Expr within(Expr index, int first, int end) {
            Expr isKept = Exprs.and(
                    Exprs.apply(Op.LESS_OR_EQUAL, integer(first), index), Exprs.apply(Op.LESS, index, integer(end)));
            return Exprs.select(isKept, Exprs.apply(Op.SUBTRACT, index, integer(first)), Exprs.of(Categories.NONE));
        }

        private static Expr integer(int value) {
            return Exprs.parameter(Type.INT, value);
        }
    }

    static OneHot of(Options options) {
        return new OneHot(
                options.choice("order", CategoryCounts.Order.VALUE),
                options.find("min_frequency", OneHot::isFrequency, "a count of 1 or more, or a share between 0 and 1")
                        .map(JsonNode::doubleValue)
                        .orElse(1.0),
                options.integer("max_categories", 1, Categories.MAX_SIZE, Integer.MAX_VALUE),
                options.choice("drop", Drop.NONE),
                options.choice("handle_unknown", Unknown.IGNORE));
    }

    private static boolean isFrequency(JsonNode node) {
        return Options.isInteger(node, 1, Long.MAX_VALUE)
                || (node.isNumber() && 0 < node.doubleValue() && node.doubleValue() < 1);
    }

    @Override
    public Supplier<Indicators> fit(TrainingColumn column) {
        return column.from(new CategoryCounts(column.index(), order), found -> {
            BitSet frequent = frequent(found.counts(), minFrequency < 1 ? minFrequency * found.rows() : minFrequency);
            IntStream others = IntStream.range(0, found.counts().length).filter(index -> !frequent.get(index));
            Categories categories = found.categories()
                    .pick(IntStream.concat(frequent.stream(), others).toArray());
            return new Indicators(drop, handleUnknown, frequent.cardinality(), categories);
        });
    }

    /// Where the maximum cuts through a tie, the later categories stay, as in scikit-learn.
    private BitSet frequent(long[] counts, double least) {
        var frequent = new BitSet();
        IntStream.range(0, counts.length)
                .filter(index -> counts[index] >= least)
                .forEach(frequent::set);
        if (frequent.cardinality() >= maxCategories) {
            int[] fromRarest = frequent.stream()
                    .boxed()
                    .sorted(Comparator.comparingLong(index -> counts[index]))
                    .mapToInt(Integer::intValue)
                    .toArray();
            Arrays.stream(fromRarest, 0, fromRarest.length - (maxCategories - 1))
                    .forEach(frequent::clear);
        }
        return frequent;
    }
}
