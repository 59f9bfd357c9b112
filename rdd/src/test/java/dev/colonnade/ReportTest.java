package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    @TempDir
    Path folder;

    @Test
    void thePageShowsEachJobAndKeepsUsersTextAsText() throws IOException {
        Path page = folder.resolve("job.html");
        try (Colonnade ctx = Colonnade.builder().threads(2).report(page).build()) {
            PairRdd<Long, Long> pairs = ctx.range(0, 12_345).keyBy(Route.CALLED.of(n -> n % 7));
            assertThat(pairs.join(pairs.reduceByKey(Long::sum)).count()).isEqualTo(12_345);
            Table named = ctx.range(0, 1)
                    .toTable()
                    .select(Col.lit("<script>").cast("INTEGER").as("<b>"));
            assertThatThrownBy(named::collect).hasMessageContaining("<script>");
            assertThat(page).doesNotExist();
        }
        assertThat(Files.readString(page))
                .contains(
                        "Job 1",
                        "Stage 3 · 2 tasks",
                        "<td>12,345",
                        "given to keyBy cannot be compiled",
                        "Job 2",
                        "&lt;script&gt;")
                .doesNotContain("<script", "<b>", "http");
    }

    @Test
    void progressCountsTheRunningStagesTasks() {
        try (Colonnade ctx = Colonnade.builder().threads(1).build()) {
            assertThat(ctx.range(0, 3, 3).runJob(_ -> ctx.progress()))
                    .containsExactly(new Progress(0, 3), new Progress(1, 3), new Progress(2, 3));
            assertThat(ctx.progress()).isEqualTo(new Progress(0, 0));
        }
    }
}
