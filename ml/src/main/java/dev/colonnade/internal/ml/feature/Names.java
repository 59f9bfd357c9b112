package dev.colonnade.internal.ml.feature;

import java.util.AbstractList;
import java.util.Objects;
import java.util.function.IntFunction;

/// Names that are made when they are asked for, since a hashed block has a million.
final class Names extends AbstractList<String> {
    private final int size;
    private final IntFunction<String> name;

    Names(int size, IntFunction<String> name) {
        this.size = size;
        this.name = name;
    }

    @Override
    public String get(int index) {
        return name.apply(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
        return size;
    }
}
