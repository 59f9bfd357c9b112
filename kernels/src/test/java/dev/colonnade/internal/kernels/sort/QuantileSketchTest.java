package dev.colonnade.internal.kernels.sort;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuantileSketchTest {
    @Test
    void isExactBelowItsCapacity() {
        long[] values =
                new SplittableRandom(1).longs(QuantileSketch.CAPACITY - 1).toArray();
        var sketch = new QuantileSketch();
        Arrays.stream(values).forEach(sketch::add);
        Arrays.sort(values);
        for (int rank = 0; rank < values.length; rank += 89) {
            assertThat(sketch.valueAt(rank)).isEqualTo(values[rank]);
        }
    }

    /// Each stride visits every value once, so a value is its own rank.
    @ParameterizedTest
    @ValueSource(longs = {1, 1_000_002, 618_034})
    void staysWithinItsBoundWhenMerged(long stride) {
        int count = 1_000_003;
        var random = new SplittableRandom(stride);
        var merged = new QuantileSketch();
        for (long next = 0; next < count; ) {
            var part = new QuantileSketch();
            for (long end = Math.min(count, next + random.nextInt(60_000)); next < end; next++) {
                part.add(next * stride % count);
            }
            merged.merge(part.pack());
        }
        int levelsFilled = 8;
        long bound = (long) levelsFilled * count / QuantileSketch.CAPACITY;
        assertThat(merged.count()).isEqualTo(count);
        assertThat(merged.pack()).hasSizeLessThan((levelsFilled + 1) * QuantileSketch.CAPACITY);
        for (long rank = 0; rank < count; rank += 50_000) {
            assertThat(merged.valueAt(rank)).isBetween(rank - bound, rank + bound);
        }
    }

    @Test
    void aLevelIsSortedWhateverBitsVary() {
        var random = new SplittableRandom(1);
        for (int bits = 0; bits < Long.SIZE; bits++) {
            int shift = bits;
            long[] values = random.longs(QuantileSketch.CAPACITY)
                    .map(value -> value >> shift)
                    .toArray();
            long[] expected = LongStream.of(values).sorted().toArray();

            new Radix().sortSigned(values);

            assertThat(values).isEqualTo(expected);
        }
    }
}
