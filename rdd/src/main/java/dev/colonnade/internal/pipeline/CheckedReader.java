package dev.colonnade.internal.pipeline;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/// An iterator's elements.
///
/// @param check throws if what the iterator has just given cannot be trusted
record CheckedReader(Iterator<?> elements, Runnable check) implements ObjectReader {
    static final Runnable TRUSTED = () -> {};

    @Override
    public boolean hasNext() {
        boolean hasNext = elements.hasNext();
        check.run();
        return hasNext;
    }

    @Override
    public @Nullable Object next() {
        Object element = elements.next();
        check.run();
        return element;
    }
}
