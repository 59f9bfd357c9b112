package dev.colonnade.cli.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.trino.tpch.CustomerGenerator;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.OrderGenerator;
import io.trino.tpch.PartGenerator;
import io.trino.tpch.TextPool;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// TPC-H's Q1, Q3, Q6, Q12 and Q14, on 30,000 line items.
class TpchTest {
    private static final double SCALE = 0.005;
    private static Oracle oracle;

    @BeforeAll
    static void generate(@TempDir Path folder) throws IOException, SQLException {
        oracle = new Oracle(folder);
        Distributions distributions = Distributions.getDefaultDistributions();
        var text = new TextPool(1 << 16, distributions);
        define(folder, TpchTable.LINE_ITEM, new LineItemGenerator(SCALE, 1, 1, distributions, () -> text));
        define(folder, TpchTable.ORDERS, new OrderGenerator(SCALE, 1, 1, distributions, () -> text));
        define(folder, TpchTable.CUSTOMER, new CustomerGenerator(SCALE, 1, 1, distributions, () -> text));
        define(folder, TpchTable.PART, new PartGenerator(SCALE, 1, 1, distributions, () -> text));
    }

    private static <E extends TpchEntity> void define(Path folder, TpchTable<E> table, Iterable<E> rows)
            throws IOException, SQLException {
        Path file = Files.write(
                folder.resolve(table.getTableName() + ".tbl"),
                StreamSupport.stream(rows.spliterator(), false)
                        .map(row -> row.toLine().replaceFirst("\\|$", ""))
                        .toList());
        String columns = table.getColumns().stream()
                .map(column -> column.getColumnName() + ": '"
                        + switch (column.getType().getBase()) {
                            case IDENTIFIER -> "BIGINT";
                            case DOUBLE -> "DECIMAL(15,2)";
                            default -> column.getType().getBase().name();
                        }
                        + "'")
                .collect(joining(", "));
        oracle.define(
                table.getTableName(),
                "FROM read_csv('" + file + "', delim = '|', header = false, columns = {" + columns + "})");
    }

    @AfterAll
    static void close() throws SQLException {
        oracle.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
        SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice), sum(l_extendedprice * (1 - l_discount)),
            sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)), avg(l_quantity), avg(l_extendedprice), avg(l_discount), count(*)
        FROM lineitem WHERE l_shipdate <= DATE '1998-12-01' - INTERVAL '90' DAY
        GROUP BY l_returnflag, l_linestatus ORDER BY l_returnflag, l_linestatus""", """
        SELECT l_orderkey, sum(l_extendedprice * (1 - l_discount)) AS revenue, o_orderdate, o_shippriority
        FROM customer, orders, lineitem
        WHERE c_mktsegment = 'BUILDING' AND c_custkey = o_custkey AND l_orderkey = o_orderkey
            AND o_orderdate < DATE '1995-03-15' AND l_shipdate > DATE '1995-03-15'
        GROUP BY l_orderkey, o_orderdate, o_shippriority ORDER BY revenue DESC, o_orderdate LIMIT 10""", """
        SELECT sum(l_extendedprice * l_discount) AS revenue FROM lineitem
        WHERE l_shipdate >= DATE '1994-01-01' AND l_shipdate < DATE '1994-01-01' + INTERVAL '1' YEAR
            AND l_discount BETWEEN .06 - 0.01 AND .06 + 0.01 AND l_quantity < 24""", """
        SELECT l_shipmode, sum(CASE WHEN o_orderpriority = '1-URGENT' OR o_orderpriority = '2-HIGH' THEN 1 ELSE 0 END),
            sum(CASE WHEN o_orderpriority <> '1-URGENT' AND o_orderpriority <> '2-HIGH' THEN 1 ELSE 0 END)
        FROM orders, lineitem
        WHERE o_orderkey = l_orderkey AND l_shipmode IN ('MAIL', 'SHIP') AND l_commitdate < l_receiptdate
            AND l_shipdate < l_commitdate AND l_receiptdate >= DATE '1994-01-01'
            AND l_receiptdate < DATE '1994-01-01' + INTERVAL '1' YEAR
        GROUP BY l_shipmode ORDER BY l_shipmode""", """
        SELECT 100.00 * sum(CASE WHEN p_type LIKE 'PROMO%' THEN l_extendedprice * (1 - l_discount) ELSE 0 END)
            / sum(l_extendedprice * (1 - l_discount)) AS promo_revenue
        FROM lineitem, part
        WHERE l_partkey = p_partkey AND l_shipdate >= DATE '1995-09-01' AND l_shipdate < DATE '1995-09-01' + INTERVAL '1' MONTH"""})
    void agreesWithDuckDb(String query) throws SQLException {
        assertThat(oracle.check(query, true)).isPositive();
    }
}
