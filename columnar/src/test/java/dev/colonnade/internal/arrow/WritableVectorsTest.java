package dev.colonnade.internal.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.testing.BudgetedTest;
import dev.colonnade.internal.testing.Columns;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;

class WritableVectorsTest extends BudgetedTest {
    @Test
    void onlyColumnsThatOthersSeeAreCopied() {
        FixedColumn own = Columns.fixed(DataType.INT, List.of(1, 2), memory);
        var text = (StringColumn) Columns.of(DataType.STRING, List.of("a", "b"), memory);
        try (FixedColumn cached = Columns.fixed(DataType.INT, List.of(3, 4, 5), memory);
                var batch = new Batch(2, List.of(own, text, own.share(), cached.slice(0, 2)));
                var arrow = new ArrowMemory(memory)) {
            cached.markCached();
            try (VectorSchemaRoot root =
                    WritableVectors.of(batch, List.of("own", "text", "twin", "cached"), _ -> true, arrow)) {
                assertThat(root.getVector("own").getDataBufferAddress()).isEqualTo(own.values());
                assertThat(root.getVector("text").getDataBufferAddress()).isEqualTo(text.data());
                assertThat(root.getVector("twin").getDataBufferAddress()).isNotEqualTo(own.values());
                assertThat(root.getVector("cached").getDataBufferAddress()).isNotEqualTo(cached.values());
                assertThat(root.contentToTSVString()).endsWith("1\ta\t1\t3\n2\tb\t2\t4\n");
            }
            assertThat(arrow.bytesOnLoan()).isZero();
        }
    }
}
