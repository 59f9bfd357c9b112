package dev.colonnade;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.colonnade.internal.action.CollectColumns;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.engine.Failures;
import dev.colonnade.internal.engine.Request;
import dev.colonnade.internal.io.Compression;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.io.arrow.ArrowFormat;
import dev.colonnade.internal.io.csv.CsvFormat;
import dev.colonnade.internal.io.parquet.ParquetFormat;
import dev.colonnade.internal.operator.Sampler;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.source.RecordSource;
import dev.colonnade.internal.table.Joins;
import dev.colonnade.internal.table.Queries;
import dev.colonnade.internal.table.RecordViews;
import dev.colonnade.internal.table.Relation;
import dev.colonnade.internal.table.Relations;
import dev.colonnade.internal.table.TableParts;
import dev.colonnade.internal.table.TableReader;
import dev.colonnade.internal.table.TableWrites;
import dev.colonnade.internal.table.TextGrid;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/// Partitioned columns whose names and types are known at run time, with the operations and the meaning of SQL.
///
/// A table is immutable. Making one from another checks its names and types at once, and throws [ColonnadeException] if
/// they are wrong. Rows are read when an action asks for them, and then only the columns that it needs.
///
/// ```java
/// ctx.readCsv("trips.csv")
///         .filter(col("fare").gt(0))
///         .groupBy("borough")
///         .agg(col("fare").mean().as("mean fare"))
///         .sort(col("mean fare").desc())
///         .show();
/// ```
public final class Table {
    private static final int SHOWN_ROWS = 20;

    private final Engine engine;
    private final Supplier<Relation> relation;

    /// What the table is read straight from, if it is.
    private final @Nullable FileTable files;

    private volatile boolean isPersisted;

    Table(Engine engine, Relation relation) {
        this.engine = engine;
        this.relation = () -> relation;
        this.files = null;
    }

    /// The files' types are not worked out until they are needed, since a record may give them instead.
    Table(Engine engine, FileTable files) {
        this.engine = engine;
        this.relation = new Supplier<>() {
            private @Nullable Relation known;

            @Override
            public synchronized Relation get() {
                if (known == null) {
                    known = Failures.explaining(() -> Relation.of(files));
                }
                return known;
            }
        };
        this.files = files;
    }

    TableParts parts() {
        return new TableParts(engine, relation.get());
    }

    Table derive(UnaryOperator<Relation> step) {
        return new Table(engine, Failures.explaining(() -> step.apply(relation.get())));
    }

    private Relation relationOf(Table other) {
        if (!other.engine.equals(engine)) {
            throw new IllegalArgumentException("Tables of different contexts cannot be combined");
        }
        return other.relation.get();
    }

    private List<Field> schema() {
        return Failures.explaining(() -> relation.get().schema());
    }

    /// The column names.
    public List<String> columns() {
        return schema().stream().map(Field::name).toList();
    }

    /// The columns' types, by their names in SQL, such as `BIGINT` or `DECIMAL(15,2)`.
    public List<String> types() {
        return schema().stream().map(field -> field.type().toString()).toList();
    }

    /// An expression for each column, for this table's own methods. Unlike names, they are never ambiguous.
    public List<Col> allColumns() {
        return Relations.all(relation.get(), null).stream().map(Col::new).toList();
    }

    /// Like [#allColumns()], for those of one [#alias].
    public List<Col> allColumns(String alias) {
        return Failures.explaining(() -> Relations.all(relation.get(), alias)).stream()
                .map(Col::new)
                .toList();
    }

    /// Some of the columns.
    public Table select(String... columns) {
        return select(Col.named(columns));
    }

    /// A column for each expression. If any has an aggregate, there is one row, for the whole table.
    public Table select(Col... columns) {
        return derive(rows -> Relations.select(rows, Col.items(columns)));
    }

    /// The table with one more column, or with the one of that name replaced.
    public Table withColumn(String name, Col value) {
        return derive(rows -> Relations.withColumn(rows, name, value.term()));
    }

    /// The table without some columns.
    public Table drop(String... columns) {
        return derive(rows -> Relations.drop(rows, List.of(columns)));
    }

    /// The table with another name for one column.
    public Table rename(String column, String name) {
        return derive(rows -> Relations.rename(rows, column, name));
    }

    /// The table under a name by which [Col#col(String, String)] can tell its columns from another's in a join.
    public Table alias(String alias) {
        return derive(rows -> Relations.alias(rows, requireNonNull(alias)));
    }

    /// The rows for which `condition` is true, and not false or null.
    public Table filter(Col condition) {
        return derive(rows -> Relations.filter(rows, condition.term()));
    }

    /// The rows in groups, by some columns.
    public GroupedTable groupBy(String... keys) {
        return groupBy(Col.named(keys));
    }

    /// The rows in groups, by some expressions.
    public GroupedTable groupBy(Col... keys) {
        return new GroupedTable(this, Col.items(keys));
    }

    /// One row of aggregates, for the whole table.
    public Table agg(Col... results) {
        return groupBy(new Col[0]).agg(results);
    }

    /// An inner join: see [#join(Table, JoinType, String...)].
    public Table join(Table other, String... keys) {
        return join(other, JoinType.INNER, keys);
    }

    /// A join on columns that both tables have. The result has each key once.
    public Table join(Table other, JoinType type, String... keys) {
        return derive(rows -> Joins.using(type.kind, rows, relationOf(other), List.of(keys)));
    }

    /// A join on a condition, which should have an equality between the sides, or else every pair of rows is tried.
    /// Only an inner join can compare the sides in other ways too.
    public Table join(Table other, JoinType type, Col condition) {
        return derive(rows -> Joins.on(type.kind, rows, relationOf(other), condition.term()));
    }

    /// The rows in ascending order of some columns.
    public Table sort(String... columns) {
        return sort(Col.named(columns));
    }

    /// The rows in the order of some expressions: see [Col#desc]. Nulls come last, and rows that tie keep their order.
    public Table sort(Col... order) {
        return derive(rows -> Relations.sort(rows, Col.items(order)));
    }

    /// The first `count` rows.
    public Table limit(long count) {
        return limit(count, 0);
    }

    /// The `count` rows after the first `offset`.
    public Table limit(long count, long offset) {
        if (count < 0 || offset < 0) {
            throw new IllegalArgumentException(
                    "A limit and its offset must be 0 or more, not " + Math.min(count, offset));
        }
        return derive(rows -> Relations.limit(rows, offset, count));
    }

    /// Each distinct row once.
    public Table distinct() {
        return derive(Relations::distinct);
    }

    /// This table's rows followed by the other's, with columns matched by position. It is SQL's `UNION ALL`.
    public Table union(Table other) {
        return derive(rows -> Relations.union(rows, relationOf(other)));
    }

    /// Like [#union], with columns matched by name.
    public Table unionByName(Table other) {
        return derive(rows -> Relations.unionByName(rows, relationOf(other)));
    }

    /// Each row with a chance of `fraction`. The choice depends only on the seed and on each row's partition and
    /// position.
    public Table sample(double fraction, long seed) {
        return derive(rows -> Relations.sample(rows, Sampler.of(false, fraction, seed)));
    }

    /// A table for each weight, which gets that share of the rows. Each row is in exactly one.
    public List<Table> randomSplit(double[] weights, long seed) {
        return Sampler.split(weights, seed).stream()
                .map(share -> derive(rows -> Relations.sample(rows, share)))
                .toList();
    }

    /// [#persist] in memory, and on disk what does not fit.
    public Table cache() {
        return persist(StorageLevel.MEMORY_AND_DISK);
    }

    /// Keeps the rows from the first time that they are computed, as [Persistable#persist] does.
    ///
    /// @return this table
    public Table persist(StorageLevel level) {
        if (level.storage != null && relation.get().cache().persist(level.storage) != level.storage) {
            throw new UnsupportedOperationException(
                    "The table is persisted at another level. To change that to " + level + ", unpersist() it first.");
        }
        isPersisted |= level.storage != null;
        return this;
    }

    /// Drops what [#persist] kept.
    ///
    /// @return this table
    public Table unpersist() {
        relation.get().cache().unpersist(engine);
        isPersisted = false;
        return this;
    }

    /// How many rows there are.
    public long count() {
        return Queries.count(engine, relation.get());
    }

    /// All the rows, in order.
    public List<Row> collect() {
        return Queries.run(engine, relation.get(), rows -> {
            return Row.allOf(
                    rows.fields(),
                    engine.run(Request.of(rows.plan(), new CollectColumns())).stream()
                            .flatMap(List::stream)
                            .toList());
        });
    }

    /// Prints the first 20 rows.
    public void show() {
        show(SHOWN_ROWS);
    }

    /// Prints [#format].
    public void show(int rows) {
        System.out.print(format(rows));
    }

    /// The first rows in aligned columns, under their names and types, with long values cut short. A column of a type
    /// that cannot be read has question marks.
    public String format(int rows) {
        List<Field> fields = schema();
        List<Col> columns = allColumns();
        Col[] texts = IntStream.range(0, fields.size())
                .mapToObj(index -> fields.get(index).type() instanceof ColumnType.Unsupported
                        ? Col.lit("?")
                        : columns.get(index).cast("VARCHAR"))
                .toArray(Col[]::new);
        List<Row> first =
                limit(Require.notNegative("rows", rows) + 1L).select(texts).collect();
        var grid = new TextGrid(schema());
        first.stream().limit(rows).forEach(row -> grid.add(row.values()));
        return grid + (first.size() > rows ? "… and more rows\n" : "");
    }

    /// A row for each column: its type, how many values and nulls it has, about how many distinct values, and the least
    /// and the greatest. For numbers there are also the mean, the standard deviation, about the median and a small
    /// histogram, all of the finite ones.
    public Table describe() {
        return Description.of(this, this::schema, new Colonnade(engine));
    }

    /// Writes CSV, which appears when it is complete. A path with an extension is one file, compressed if that is `.gz`
    /// or `.zst`. Any other is a folder with a file for each partition. A `.tsv` file gets tabs.
    public void writeCsv(String path) {
        writeCsv(path, SaveMode.ERROR_IF_EXISTS);
    }

    /// Like [#writeCsv(String)], and can replace what is there.
    public void writeCsv(String path, SaveMode mode) {
        writeCsv(path, CsvOptions.defaults(), mode);
    }

    /// Like [#writeCsv(String, SaveMode)], with another delimiter, say.
    public void writeCsv(String path, CsvOptions options, SaveMode mode) {
        var format = new CsvFormat(options.forFile(path).settings(), Compression.of(path));
        TableWrites.save(engine, relation.get(), path, mode == SaveMode.OVERWRITE, format, format.withoutHeader());
    }

    /// Writes CSV to a stream, which stays open. Nothing is written unless every row can be computed.
    public void writeCsv(OutputStream target, CsvOptions options) {
        TableWrites.stream(engine, relation.get(), target, new CsvFormat(options.settings(), Compression.NONE));
    }

    /// Writes Parquet: one file, or a folder, as for [#writeCsv(String)]. A folder is written in parallel.
    public void writeParquet(String path) {
        writeParquet(path, SaveMode.ERROR_IF_EXISTS);
    }

    /// Like [#writeParquet(String)], and can replace what is there.
    public void writeParquet(String path, SaveMode mode) {
        TableWrites.save(engine, relation.get(), path, mode == SaveMode.OVERWRITE, new ParquetFormat(), null);
    }

    /// Writes Arrow IPC: one file, or a folder, as for [#writeCsv(String)]. A folder is written in parallel.
    public void writeArrow(String path) {
        writeArrow(path, SaveMode.ERROR_IF_EXISTS);
    }

    /// Like [#writeArrow(String)], and can replace what is there.
    public void writeArrow(String path, SaveMode mode) {
        TableWrites.save(engine, relation.get(), path, mode == SaveMode.OVERWRITE, new ArrowFormat(), null);
    }

    /// The rows as records, without a copy. Each component takes the column of its name, ignoring case and punctuation.
    /// Straight from CSV files, it also gives that column its type. Other columns are never read, and neither are
    /// components that a job does not use.
    ///
    /// A component may be a primitive, a box, `String`, an enum, `LocalDate`, `LocalDateTime` or `Instant`. A null
    /// in a primitive component fails the job that reads it. A `BigDecimal` takes a column of decimals or integers,
    /// and a record that has one gives no types to CSV.
    ///
    /// @throws ColonnadeException if a column is missing, ambiguous or of the wrong type
    public <T extends Record> Rdd<T> as(Class<T> recordClass) {
        return new Rdd<>(engine, Failures.explaining(() -> {
            if (files == null || isPersisted || RecordViews.hasDecimals(recordClass)) {
                return RecordViews.asRecords(engine, relation.get(), recordClass);
            }
            RecordSource source = RecordSource.of(files, recordClass, engine.threads());
            return source.schema().construct(PlanNode.of(source));
        }));
    }

    /// How the table would be computed now, as [Persistable#explain] gives it. It runs no job.
    public String explain() {
        return Queries.explain(engine, relation.get());
    }

    /// The rows as Arrow's batches, which are computed as they are asked for and must not be written to. Those that you
    /// hold stay valid after the context is closed. You close the reader.
    public ArrowReader toArrowReader() {
        return TableReader.open(engine, Queries.settled(engine, relation.get()));
    }

    /// Like [#toArrowReader], through an empty stream of Arrow's C interface. Its consumer releases it.
    public void exportTo(ArrowArrayStream stream) {
        TableReader.export(engine, Queries.settled(engine, relation.get()), stream);
    }

    /// The columns and their types, as in `Table(city VARCHAR, fare DOUBLE)`.
    @Override
    public String toString() {
        return schema().stream().map(field -> field.name() + " " + field.type()).collect(joining(", ", "Table(", ")"));
    }
}
