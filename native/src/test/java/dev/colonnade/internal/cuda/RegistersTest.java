package dev.colonnade.internal.cuda;

import static dev.colonnade.internal.expr.Exprs.apply;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.Range;
import dev.colonnade.internal.cuda.emulator.Needs;
import dev.colonnade.internal.cuda.emulator.Tool;
import dev.colonnade.internal.cuda.source.RowCode;
import dev.colonnade.internal.cuda.source.Template;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.loop.Reduction;
import dev.colonnade.internal.kernels.loop.Write;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The shapes of TPC-H Q6 and Q1 are bound by memory only while their rows in flight stay in registers.
@Needs(Tool.NVCC)
class RegistersTest {
    private static final Expr SHIPPED = Exprs.column(0, DataType.DATE);
    private static final Expr QUANTITY = Exprs.column(1, DataType.DOUBLE);
    private static final Expr PRICE = Exprs.column(2, DataType.DOUBLE);
    private static final Expr DISCOUNT = Exprs.column(3, DataType.DOUBLE);
    private static final Expr TAX = Exprs.column(4, DataType.DOUBLE);

    @TempDir
    private Path folder;

    @Test
    void q6DoesNotSpill() throws IOException {
        Expr keep = Stream.of(atLeast(SHIPPED), below(SHIPPED), atLeast(DISCOUNT), below(DISCOUNT), below(QUANTITY))
                .reduce(Exprs.TRUE, Exprs::and);
        assertNoLocalMemory(Template.REDUCE, sums(keep, apply(Op.MULTIPLY, PRICE, DISCOUNT), Exprs.of(1L)), List.of());
    }

    @Test
    void q1DoesNotSpill() throws IOException {
        Expr discounted = apply(Op.MULTIPLY, PRICE, apply(Op.SUBTRACT, Exprs.of(1.0), DISCOUNT));
        Expr charge = apply(Op.MULTIPLY, discounted, apply(Op.ADD, Exprs.of(1.0), TAX));
        Loop.Scan scan = sums(below(SHIPPED), QUANTITY, PRICE, discounted, charge, DISCOUNT, Exprs.of(1L));
        var key = new KeyPacking(
                List.of(Exprs.column(5, DataType.INT), Exprs.column(6, DataType.INT)),
                List.of(new Range(0, 2), new Range(0, 1)));
        assertNoLocalMemory(Template.GROUP, scan, key.words());
    }

    private static Expr below(Expr value) {
        return apply(Op.LESS, value, Exprs.parameter(value.type(), 0));
    }

    private static Expr atLeast(Expr value) {
        return apply(Op.LESS_OR_EQUAL, Exprs.parameter(value.type(), 0), value);
    }

    private static Loop.Scan sums(Expr keep, Expr... values) {
        return new Loop.Scan(
                Exprs.FALSE,
                keep,
                IntStream.range(0, values.length)
                        .<Write>mapToObj(index -> new Write.Reduce(values[index], Reduction.SUM, index))
                        .toList());
    }

    private void assertNoLocalMemory(Template template, Loop.Scan scan, List<Expr> key) throws IOException {
        Files.writeString(
                folder.resolve("kernel.cu"),
                template.around(RowCode.of(scan, key, Map.of()).text()));
        Process nvcc = new ProcessBuilder("nvcc", "-cubin", "-arch=sm_90", "--fmad=false", "-Xptxas", "-v", "kernel.cu")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String report = new String(nvcc.getInputStream().readAllBytes(), UTF_8);
        assertThat(report.lines().filter(line -> line.contains("stack frame")).map(String::strip))
                .as(report)
                .containsOnly("0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads");
    }
}
