package dev.colonnade.internal.pipeline;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/// Elements as objects. Each has to be used before the next is asked for, since it may be the same object, changed.
public non-sealed interface ObjectReader extends Stretch, Iterator<@Nullable Object> {
    static ObjectReader of(Iterator<?> elements) {
        return new CheckedReader(elements, CheckedReader.TRUSTED);
    }
}
