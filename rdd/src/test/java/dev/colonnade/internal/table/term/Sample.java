package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.schema.ColumnType.Simple.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.StringColumnBuilder;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Guard;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Projector;
import dev.colonnade.internal.kernels.tier.Tier;
import dev.colonnade.internal.kernels.tier.Tiering;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.Lowered;
import dev.colonnade.internal.table.term.runtime.Printer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Rows of awkward values in columns of every type, and what terms give for them.
final class Sample implements AutoCloseable {
    static final int ROWS = 150;
    static final String ERROR = "<error>";

    /// Each column's name, type and values.
    static final List<List<String>> COLUMNS = Stream.of(
                    "bo;BOOLEAN;true;false",
                    "i1;TINYINT;0;1;-1;2;3;-3;12;127;-128",
                    "i2;SMALLINT;0;-1;7;15;250;2024;32767;-32768",
                    "i4;INTEGER;0;1;-1;25;-45;46341;2147483647;-2147483648",
                    "i8;BIGINT;0;-1;3;3037000500;9007199254740993;9223372036854775807;-9223372036854775808",
                    "f;FLOAT;0;-0.0;1.5;-2.5;0.1;3e38;nan;inf",
                    "d;DOUBLE;0;-0.0;1;0.49999999999999994;2.5;-3.5;1.005;1e16;1e-5;-1e300;nan;inf;-inf",
                    "sm;DECIMAL(4,1);0;0.5;-2.5;1;999.9",
                    "m;DECIMAL(15,2);0;0.05;-1.25;24;1234.55;9999999999999.99",
                    "n;DECIMAL(18,3);0;1.005;-0.5;-999999999999999.999",
                    "w;DECIMAL(30,5);0;1.25;-2.5;0.00001;1234567.12345",
                    "s;VARCHAR;;a;ab,b,;  Ab ;ßİé;a\uD83D\uDE00b;\uFF0Ca;%a_;12;-2.5;1e2;yes;2020-02-29;2021-03-04 05:06:07.5",
                    "dt;DATE;1970-01-01;1969-12-31;2020-02-29;2021-01-03;2024-12-30;1600-03-31;9999-12-31",
                    "ts;TIMESTAMP;1970-01-01;1969-12-31 23:59:59.999999;2020-02-29 12:30:45.5;2023-01-31 00:00:01",
                    "ns;TIMESTAMP_NS;1969-07-20 20:17:40.0000005;2020-02-29 12:30:45.123456789",
                    "tz;TIMESTAMPTZ;2020-02-29 23:30:00-02;1960-01-31 00:00:00.25+00")
            .map(line -> List.of(line.split(";", -1)))
            .toList();

    final List<List<@Nullable String>> texts = new ArrayList<>();
    private final MemoryBudget memory = new MemoryBudget(256 << 20);
    private final List<Field> fields = new ArrayList<>();
    private final Batch rows;

    Sample() {
        var random = new Random(1);
        for (List<String> column : COLUMNS) {
            fields.add(new Field(column.getFirst(), Types.parse(column.get(1)), true));
            texts.add(random.ints(ROWS, 1, column.size())
                    .mapToObj(at -> at == 1 ? null : column.get(at))
                    .toList());
        }
        rows = Batch.generate(ROWS, fields.size(), this::parsed);
    }

    private Column parsed(int index) {
        var builder = new StringColumnBuilder(ROWS, memory);
        for (String text : texts.get(index)) {
            if (text == null) {
                builder.appendNull();
            } else {
                builder.append(text);
            }
        }
        var text = new Typed(VARCHAR, Exprs.column(0, DataType.STRING), Exprs.valid(0));
        Typed value =
                new Binder(_ -> text, Exprs.TRUE).cast(text, fields.get(index).type());
        try (builder;
                var input = new Batch(ROWS, List.of(builder.build()));
                Batch output = project(new Program(Exprs.TRUE, List.of(), value.stored()), input, Tier.INTERPRETER)) {
            return output.column(0).share();
        }
    }

    static Term column(String name) {
        return new Term.Slot(COLUMNS.stream().map(List::getFirst).toList().indexOf(name), name);
    }

    Binder binder() {
        List<Typed> columns = Lowered.columns(Value.read(Field.rowShape(fields)), fields);
        return new Binder(slot -> columns.get(slot.id()), Exprs.TRUE);
    }

    /// Each row's value as text, or [#ERROR].
    List<@Nullable String> evaluate(Term term, Tier tier) {
        Binder binder = binder();
        Typed value = binder.bind(term);
        Value both = Lowered.tuple(List.of(value.stored(), Value.of(Guard.anyFails(binder.guards()))));
        try (Batch output = project(new Program(Exprs.TRUE, List.of(), both), rows, tier)) {
            return IntStream.range(0, ROWS)
                    .mapToObj(
                            row -> output.column(1).bits(row) != 0 ? ERROR : text(value.type(), output.column(0), row))
                    .toList();
        }
    }

    /// Throws for the first row that fails.
    void run(Term term) {
        Binder binder = binder();
        Value value = binder.bind(term).stored();
        project(new Program(Exprs.TRUE, binder.guards(), value), rows, Tier.SCALAR)
                .close();
    }

    private static @Nullable String text(ColumnType type, Column column, int row) {
        if (column.isNull(row)) {
            return null;
        }
        return column.type().isFixed()
                ? Printer.ofBits(type, column.bits(row))
                : Printer.ofObject(type, column.object(row));
    }

    private Batch project(Program program, Batch input, Tier tier) {
        try (var projector = new Projector(program, new KernelContext(memory, Tiering.fixed(tier)))) {
            return projector.project(input);
        }
    }

    @Override
    public void close() {
        rows.close();
        assertThat(memory.used()).isZero();
        memory.close();
    }
}
