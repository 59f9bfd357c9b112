package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.column.Utf8;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.kernels.heap.Utf8Function;
import dev.colonnade.internal.ml.feature.Doubles;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.Kind;
import dev.colonnade.internal.ml.feature.RowContext;
import java.util.List;
import java.util.Objects;

/// Hashes all its columns into one block. A category is hashed as `column=value` and adds 1. A floating-point number is
/// hashed as its column's name, and adds itself. A missing value adds nothing.
public record Hash(int nFeatures, boolean alternateSign, int seed, Modulo modulo) implements Transform.Fixed {
    private static final int MAX_FEATURES = 1 << 24;
    private static final HeapFunction OF_INTEGER = HeapFunction.of(Places.class, "ofInteger");

    /// How a negative hash becomes a position.
    public enum Modulo {
        ABS,
        FLOOR
    }

    public Hash {
        Objects.checkIndex(nFeatures - 1, MAX_FEATURES);
    }

    static Hash of(Options options) {
        return new Hash(
                options.integer("n_features", 1, MAX_FEATURES, 1 << 20),
                options.flag("alternate_sign", true),
                options.integer("seed", Integer.MIN_VALUE, Integer.MAX_VALUE, 0),
                options.choice("modulo", Modulo.ABS));
    }

    @Override
    public List<Feature> apply(List<Feature.Dense> inputs, RowContext row) {
        String prefix = inputs.size() == 1 ? inputs.getFirst().name() : "hash";
        return List.of(new Feature.Sparse(
                nFeatures,
                at -> prefix + "_" + at,
                inputs.stream().map(this::entry).toList()));
    }

    private Feature.Entry entry(Feature.Dense input) {
        var places = new Places(input.name() + (input.kind() == Kind.NUMBER ? "" : "="));
        Expr found = switch (input.kind()) {
            case NUMBER -> Doubles.of(places.ofString(""));
            case INTEGER -> Doubles.call(OF_INTEGER, places, input.value());
            case BOOLEAN ->
                Exprs.select(
                        Exprs.with(input.value(), Op.EQUAL, 0),
                        Doubles.of(places.ofString("false")),
                        Doubles.of(places.ofString("true")));
            case TEXT -> input.call(places);
        };
        Expr place = Exprs.select(input.isMissing(), Doubles.ZERO, found);
        Expr amount = input.kind() == Kind.NUMBER ? input.value() : Doubles.ONE;
        return new Feature.Entry(
                Exprs.convert(Doubles.minus(Exprs.apply(Op.ABS, place), Doubles.ONE), Type.INT),
                alternateSign
                        ? Exprs.select(Doubles.isLess(place, Doubles.ZERO), Exprs.apply(Op.NEGATE, amount), amount)
                        : amount);
    }

    /// For what follows a prefix, the position counted from 1, with the hash's sign. Generated code calls it.
    public final class Places implements Utf8Function {
        private final Murmur3 afterPrefix;

        private Places(String prefix) {
            byte[] bytes = Utf8.encode(prefix);
            afterPrefix = Murmur3.seeded(seed).then(bytes, 0, bytes.length);
        }

        public double ofInteger(long value) {
            return ofString(Long.toString(value));
        }

        @Override
        public double ofBytes(byte[] text, int from, int to) {
            int hash = afterPrefix.then(text, from, to).finish();
            int place = 1 + (modulo == Modulo.ABS ? Math.abs(hash % nFeatures) : Math.floorMod(hash, nFeatures));
            return hash < 0 ? -place : place;
        }
    }
}
