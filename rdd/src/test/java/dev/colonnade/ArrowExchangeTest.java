package dev.colonnade;

import static dev.colonnade.Col.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBResultSet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArrowExchangeTest {
    private static final String ALL_TYPES = """
            select i, nullif(i % 3, 0) = 1 flag, (i / 100)::decimal(9, 2) price, -i::decimal(30, 4) wide,
                   nullif('é' || i % 50, 'é7') word, date '2020-01-01' + i::int as day, make_timestamp(i) moment,
                   if(i % 4 = 0, null, [i / 2, null]) list
            from range(40000) r(i)
            """;

    private final BufferAllocator allocator = new RootAllocator();
    private final Colonnade ctx = Colonnade.builder().threads(2).build();

    record Row(long id, String word) {}

    /// Either throws if a buffer is still held.
    @AfterEach
    void nothingLeaks() {
        ctx.close();
        assertThat(ctx.memoryUsed()).isZero();
        allocator.close();
    }

    private VectorSchemaRoot vectors(int rows) {
        var ids = new BigIntVector("id", allocator);
        var words = new VarCharVector("word", allocator);
        for (int row = 0; row < rows; row++) {
            ids.setSafe(row, row);
            if (row % 5 > 0) {
                words.setSafe(row, ("w" + row).getBytes(UTF_8));
            }
        }
        VectorSchemaRoot root = VectorSchemaRoot.of(ids, words);
        root.setRowCount(rows);
        return root;
    }

    private static List<Long> addresses(VectorSchemaRoot root) {
        return root.getFieldVectors().stream()
                .map(vector -> vector.getDataBuffer().memoryAddress())
                .toList();
    }

    @Test
    void valuesGoInAndOutAtTheSameAddresses() throws IOException {
        try (VectorSchemaRoot root = vectors(1_000);
                ArrowReader reader = ctx.fromArrow(root).toArrowReader()) {
            assertThat(reader.loadNextBatch()).isTrue();
            assertThat(addresses(reader.getVectorSchemaRoot())).isEqualTo(addresses(root));
            assertThat(reader.getVectorSchemaRoot().equals(root)).isTrue();
            assertThat(reader.loadNextBatch()).isFalse();
        }
    }

    @Test
    void aTableOutlivesItsVectorsAndHoldsTheirBuffersUntilTheContextCloses() {
        Table table;
        try (VectorSchemaRoot root = vectors(50_001)) {
            table = ctx.fromArrow(root);
        }
        assertThat(table.filter(col("word").isNull()).count()).isEqualTo(10_001);
        assertThat(table.as(Row.class).collect())
                .hasSize(50_001)
                .endsWith(new Row(49_999, "w49999"), new Row(50_000, null));
        assertThat(allocator.getAllocatedMemory()).isPositive();
        ctx.close();
        assertThat(allocator.getAllocatedMemory()).isZero();
    }

    @Test
    void aBatchOutlivesItsReaderAndTheContext() throws IOException {
        ArrowRecordBatch kept;
        VectorSchemaRoot copy;
        try (VectorSchemaRoot root = vectors(100);
                ArrowReader reader =
                        ctx.fromArrow(root).select(col("id").times(2)).toArrowReader()) {
            reader.loadNextBatch();
            VectorSchemaRoot result = reader.getVectorSchemaRoot();
            kept = new VectorUnloader(result).getRecordBatch();
            copy = VectorSchemaRoot.create(
                    result.getSchema(), result.getVector(0).getAllocator());
        }
        ctx.close();
        try (kept;
                copy) {
            new VectorLoader(copy).load(kept);
            assertThat(copy.getVector(0).getObject(99)).isEqualTo(198L);
            assertThat(ctx.memoryUsed()).isPositive();
        }
    }

    @Test
    void aReaderThatIsLeftEarlyOrOutlivesTheContextLetsGo() throws IOException {
        try (VectorSchemaRoot root = vectors(100_000);
                ArrowReader reader = ctx.fromArrow(root).toArrowReader()) {
            reader.loadNextBatch();
            ctx.close();
            assertThatThrownBy(() -> {
                        while (reader.loadNextBatch()) {
                            assertThat(reader.getVectorSchemaRoot().getRowCount())
                                    .isPositive();
                        }
                    })
                    .hasMessage("The context is closed");
        }
    }

    @Test
    void malformedVectorsAreRefusedAtOnce() {
        try (VectorSchemaRoot root = vectors(50_000)) {
            root.getVector("word").getOffsetBuffer().setInt(4L * 40_000, -1);
            assertThatThrownBy(() -> ctx.fromArrow(root))
                    .isInstanceOf(ColonnadeException.class)
                    .hasMessageContainingAll("'word'", "offsets", "row 39999");
        }
        assertThat(allocator.getAllocatedMemory()).isZero();
    }

    @Test
    void streamsGoToDuckDbAndBack() throws SQLException, IOException {
        try (var duck = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement();
                ArrowArrayStream in = ArrowArrayStream.allocateNew(allocator);
                ArrowArrayStream out = ArrowArrayStream.allocateNew(allocator)) {
            Table table;
            try (var result = (DuckDBResultSet) statement.executeQuery(ALL_TYPES)) {
                Data.exportArrayStream(allocator, (ArrowReader) result.arrowExportStream(allocator, 10_000), in);
                table = ctx.fromArrow(in);
            }
            assertThatThrownBy(() -> ctx.fromArrow(in)).hasMessageContaining("released");
            assertThat(table.types())
                    .containsExactly(
                            "BIGINT",
                            "BOOLEAN",
                            "DECIMAL(9,2)",
                            "DECIMAL(30,4)",
                            "VARCHAR",
                            "DATE",
                            "TIMESTAMP",
                            "DOUBLE[]");

            table.filter(col("i").ge(10)).exportTo(out);
            duck.registerArrowStream("ours", out);
            statement.execute("create table returned as from ours");
            try (ResultSet counts =
                    statement.executeQuery("select (select count(*) from returned), count(*), max(i) from (" + ALL_TYPES
                            + " except all from returned)")) {
                counts.next();
                assertThat(List.of(counts.getLong(1), counts.getLong(2), counts.getLong(3)))
                        .containsExactly(39_990L, 10L, 9L);
            }
        }
    }
}
