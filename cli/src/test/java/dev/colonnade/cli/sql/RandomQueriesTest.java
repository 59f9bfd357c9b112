package dev.colonnade.cli.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RandomQueriesTest {
    /// `-Dcolonnade.seeds=N` asks for more.
    private static final int SEEDS = Integer.getInteger("colonnade.seeds", 200);

    @Test
    void agreeWithDuckDb(@TempDir Path folder) throws SQLException {
        try (var oracle = new Oracle(folder)) {
            RandomQueries.defineTables(oracle);
            int withRows = 0;
            for (int seed = 0; seed < SEEDS; seed++) {
                RandomQueries.Query query = new RandomQueries(seed).next();
                try {
                    withRows += Math.min(1, oracle.check(query.sql(), query.isOrdered()));
                } catch (RuntimeException | SQLException e) {
                    throw new AssertionError("Seed " + seed + ": " + query.sql(), e);
                }
            }
            assertThat(withRows).isGreaterThan(SEEDS / 2);
        }
    }
}
