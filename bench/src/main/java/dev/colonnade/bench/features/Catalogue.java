package dev.colonnade.bench.features;

import dev.colonnade.Colonnade;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Features that work on the same data.
///
/// @param <D> that data, in the forms of both sides
final class Catalogue<D> {
    /// What two sums of the same doubles may differ by.
    private static final double ROUNDING = 1e-9;

    /// What two samples or estimates of a thousand rows may differ by.
    private static final double CHANCE = 0.35;

    interface Loader<D> {
        D load(Colonnade ctx, int rows, Path scratch) throws IOException;
    }

    /// Computes all of a result, and gives its value or its size, which the other side must give too.
    interface Side<D> {
        double on(D data) throws IOException;
    }

    /// @param tolerance relative
    /// @param preparation makes what both sides need beside the data, and is not timed
    record Feature<D>(String name, Side<D> preparation, Side<D> colonnade, Side<D> plain, double tolerance) {
        void check(double ours, double theirs) {
            if (!(Math.abs(ours - theirs) <= tolerance * Math.abs(theirs))) {
                throw new IllegalStateException("On " + name + ", Colonnade gives " + ours + " and Java " + theirs);
            }
        }
    }

    private final String name;
    private final Loader<D> loader;
    private final List<Feature<D>> features = new ArrayList<>();

    Catalogue(String name, Loader<D> loader) {
        this.name = name;
        this.loader = loader;
    }

    static List<Catalogue<?>> all() {
        return Stream.<Catalogue<?>>concat(
                        Kind.ALL.stream().map(Catalogue::operatorsOn),
                        Stream.of(TableFeatures.catalogue(), FileFeatures.catalogue(), StepFeatures.catalogue()))
                .toList();
    }

    private static <T extends Comparable<T>> Catalogue<Sample<T>> operatorsOn(Kind<T> kind) {
        var catalogue = new Catalogue<Sample<T>>(kind.name(), (ctx, rows, _) -> Sample.of(kind, ctx, rows));
        new RddFeatures<>(catalogue, kind).addAll();
        new PairFeatures<>(catalogue, kind).addAll();
        return catalogue;
    }

    void add(String operator, Side<D> colonnade, Side<D> plain) {
        add(operator, _ -> 0, colonnade, plain);
    }

    void add(String operator, Side<D> preparation, Side<D> colonnade, Side<D> plain) {
        features.add(new Feature<>(name + "/" + operator, preparation, colonnade, plain, ROUNDING));
    }

    /// For a result that is random or an estimate.
    void addRough(String operator, Side<D> colonnade, Side<D> plain) {
        features.add(new Feature<>(name + "/" + operator, _ -> 0, colonnade, plain, CHANCE));
    }

    Loader<D> loader() {
        return loader;
    }

    List<Feature<D>> features() {
        return features;
    }
}
