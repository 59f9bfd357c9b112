package dev.colonnade.internal.ml.feature;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.kernels.heap.Utf8Function;
import org.jspecify.annotations.Nullable;

/// Gives each of some categories a number, and NaN to any other value. Generated code calls it.
public final class Lookup implements Utf8Function {
    private static final HeapFunction OF_WORD = HeapFunction.of(Lookup.class, "ofWord");

    private final Categories categories;
    private final double @Nullable [] numbers;

    private Lookup(Categories categories, double @Nullable [] numbers) {
        this.categories = categories;
        this.numbers = numbers;
    }

    /// The position of a feature's value among `categories`, as a double.
    public static Expr position(Feature.Dense feature, Categories categories) {
        return new Lookup(categories, null).of(feature);
    }

    /// The one of `numbers` at that position.
    public static Expr number(Feature.Dense feature, Categories categories, double[] numbers) {
        if (numbers.length != categories.size()) {
            throw new IllegalArgumentException(numbers.length + " numbers for " + categories.size() + " categories");
        }
        return new Lookup(categories, numbers).of(feature);
    }

    private Expr of(Feature.Dense feature) {
        if (feature.kind() != categories.kind()) {
            throw new IllegalArgumentException("The categories of " + feature.name() + " are of another type");
        }
        Expr found = feature.kind() == Kind.TEXT ? feature.call(this) : Doubles.call(OF_WORD, this, feature.word());
        return Exprs.select(feature.isMissing(), Doubles.of(at(categories.missingAt())), found);
    }

    public double ofWord(long word) {
        return at(categories.find(word));
    }

    @Override
    public double ofBytes(byte[] text, int from, int to) {
        return at(categories.find(text, from, to));
    }

    @Override
    public double ofString(String text) {
        return at(categories.find(text));
    }

    private double at(int position) {
        if (position == Categories.NONE) {
            return Double.NaN;
        }
        return numbers == null ? position : numbers[position];
    }
}
