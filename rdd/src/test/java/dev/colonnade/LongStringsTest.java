package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Batches are cut by bytes, so one partition may hold more text than memory, or than 32-bit offsets reach.
@Timeout(1_200)
class LongStringsTest {
    private static final boolean IS_FULL_SIZE = Boolean.getBoolean("colonnade.fullSize");
    private static final long BYTES = IS_FULL_SIZE ? 2_200_000_000L : 40_000_000;

    @AutoClose
    private final Rig rig = Rig.withMegabytes(IS_FULL_SIZE ? 256 : 32);

    private static long length(Rdd<String> strings) {
        return strings.map(text -> (long) text.length()).reduce(Long::sum);
    }

    /// A few distinct strings become a dictionary in the cache, which takes far less than their text.
    @ParameterizedTest
    @CsvSource({"AUTO,1000,1000000000", "CALLED,500000,1000000000", "AUTO,500000,2"})
    void throughACacheShufflesAndAFile(Route route, int usualLength, long distinct, @TempDir Path folder)
            throws IOException {
        int length = IS_FULL_SIZE ? 2 * usualLength : usualLength;
        long rows = BYTES / length;
        String padding = "x".repeat(length - 10);
        Rdd<String> strings = rig.ctx
                .range(0, rows, 1)
                .map(route.of(n -> (1_000_000_000 + n * 7_919 % rows % distinct) + padding))
                .persist(StorageLevel.MEMORY_AND_DISK);
        PairRdd<Long, String> numbered = strings.zipWithUniqueId().mapToPair(pair -> Pair.of(pair.value(), pair.key()));

        assertThat(length(strings)).isEqualTo(BYTES);
        route.assertTaken(rig.ctx.lastJob());
        assertThat(length(strings.repartition(1))).isEqualTo(BYTES);
        assertThat(length(numbered.sortByKey(false).values())).isEqualTo(BYTES);
        assertThat(length(strings.sortBy(text -> text, true, 2))).isEqualTo(BYTES);
        assertThat(length(numbered.join(numbered).map(pair -> pair.value().value())))
                .isEqualTo(BYTES);
        assertThat(strings.distinct().count()).isEqualTo(Math.min(rows, distinct));
        strings.saveAsTextFile(folder.resolve("out").toString());
        assertThat(Files.size(folder.resolve("out/part-00000"))).isEqualTo(BYTES + rows);
    }
}
