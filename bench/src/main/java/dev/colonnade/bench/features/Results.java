package dev.colonnade.bench.features;

import dev.colonnade.RddLike;
import dev.colonnade.Table;
import java.util.Iterator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// Has each side keep all of a result in its own form, and gives its size.
final class Results {
    private Results() {}

    static long kept(RddLike<?, ?> result) {
        long rows = result.cache().count();
        result.unpersist();
        return rows;
    }

    static long kept(Table result) {
        long rows = result.cache().count();
        result.unpersist();
        return rows;
    }

    static long kept(Iterator<Long> result) {
        LongStream.Builder all = LongStream.builder();
        while (result.hasNext()) {
            all.add(result.next());
        }
        return all.build().count();
    }

    static long kept(Stream<?> result) {
        return result.toArray().length;
    }
}
