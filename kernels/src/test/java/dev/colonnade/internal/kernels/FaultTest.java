package dev.colonnade.internal.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.testing.Backend;
import dev.colonnade.internal.kernels.testing.Fixture;
import dev.colonnade.internal.kernels.testing.Pair;
import dev.colonnade.internal.kernels.testing.Steps;
import dev.colonnade.internal.kernels.testing.Steps.Fn;
import dev.colonnade.internal.shape.Rows;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// A batch faults with what the real lambda throws for the first bad row, and keeps the rows before it.
public class FaultTest extends Fixture {
    private static final int ROWS = 263;
    private static final List<Integer> POSITIONS = List.of(0, 1, 63, 64, 127, 128, 256, ROWS - 1);

    record Row(int position, int divisor, Integer boxed, String digits) {}

    private static final Row ZERO = new Row(1, 0, 1, "1");
    private static final Row NULL = new Row(1, 1, null, "1");
    private static final Row WORD = new Row(1, 1, 1, "one");
    private static final Row ALL_BAD = new Row(1, 0, null, "");

    /// @param bad a row that faults. The rows after it are [#ALL_BAD], so they may fault in another way.
    record Case(Row bad, Steps<Row, ?> steps) {}

    private static Named<Case> map(String name, Row bad, Fn<Row, ?> function) {
        return Named.of(name, new Case(bad, Steps.<Row>from().map(function)));
    }

    static Stream<Named<Case>> cases() {
        Steps<Row, Row> rows = Steps.from();
        return Stream.of(
                map("division", ZERO, r -> r.boxed() + r.position() / r.divisor()),
                map("unboxing", NULL, r -> r.position() / r.divisor() + r.boxed()),
                map("first guard of a row", ALL_BAD, r -> r.position() % r.divisor() + r.boxed()),
                map("overflow", ZERO, r -> Math.subtractExact(Integer.MIN_VALUE + r.divisor(), 1) + r.position()),
                map("call", WORD, r -> r.boxed() + Integer.parseInt(r.digits())),
                map("own exception", ZERO, r -> {
                    if (r.divisor() == 0) {
                        throw new IllegalStateException("No divisor at " + r.position());
                    }
                    return r.position() + 1;
                }),
                Named.of(
                        "in a filter",
                        new Case(NULL, rows.filter(r -> (r.boxed() & 1) == 0).map(Row::position))),
                Named.of(
                        "after a filter",
                        new Case(ZERO, rows.filter(r -> r.position() % 2 == 1).map(r -> 9 / r.divisor()))),
                Named.of(
                        "pruned division",
                        new Case(
                                ZERO,
                                rows.map(r -> new Pair<>(r.position(), 1 / r.divisor()))
                                        .map(Pair::key))),
                Named.of(
                        "pruned unboxing",
                        new Case(
                                NULL,
                                rows.map(r -> new Pair<>(r.position(), r.boxed() + 1))
                                        .map(Pair::key))));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theFirstBadRowDecides(Case fault) {
        Class<?> expected =
                catchThrowable(() -> fault.steps().call(List.of(fault.bad()))).getClass();
        for (int position : POSITIONS) {
            List<Row> rows = IntStream.range(0, ROWS)
                    .mapToObj(row ->
                            row < position ? new Row(row, 1 + row, row, "7") : row == position ? fault.bad() : ALL_BAD)
                    .toList();
            Rows input = encode(rows);
            Program program = fault.steps().lift(input.shape());
            for (Backend backend : backends(Backend.NATIVE)) {
                KernelContext context = backend.context(memory);
                Projector projector = own(new Projector(program, context));
                Reducer reducer = own(new Reducer(program, List.of(Reducer.Term.COUNT), context));
                assertCarries(
                        catchThrowable(() -> projector.project(input.batch()).close()), expected);
                assertCarries(
                        catchThrowable(() -> {
                            reducer.add(input.batch());
                            reducer.finish();
                        }),
                        expected);
                List<Object> before = new ArrayList<>();
                assertCarries(
                        catchThrowable(() -> projector.projectInto(
                                input.batch(),
                                results -> before.addAll(decode(program.result().shape(), results)))),
                        expected);
                assertSameRows(before, fault.steps().call(rows.subList(0, position)), backend);
                assertRan(backend, context, Backend.Route.LOOPS, position);
            }
        }
    }

    private static void assertCarries(Throwable thrown, Class<?> expected) {
        assertThat(thrown).isInstanceOf(UserCodeException.class).cause().isExactlyInstanceOf(expected);
    }

    @Test
    void oneBadRowIsSeenInEveryLane() {
        backends(Backend.ALL).forEach(this::checkEveryLane);
    }

    private void checkEveryLane(Backend backend) {
        KernelContext context = backend.context(memory);
        int length = 37;
        for (int position = 0; position < length; position++) {
            List<Integer> numbers = new ArrayList<>(Collections.nCopies(length, 1));
            numbers.set(position, null);
            Rows input = encode(numbers);
            Program program = Steps.<Integer>from().map(number -> number + 1).lift(input.shape());
            assertCarries(catchThrowable(() -> project(program, input.batch(), context)), NullPointerException.class);
        }
        backend.assertRan(context, Backend.Route.LANES);
    }

    @Test
    void aFilterSparesTheCallsOfTheRowsThatItRejects() throws ReflectiveOperationException {
        List<Object> seen = new ArrayList<>();
        MethodHandle add = MethodHandles.publicLookup()
                .findVirtual(List.class, "add", MethodType.methodType(boolean.class, Object.class))
                .bindTo(seen)
                .asType(MethodType.methodType(boolean.class, String.class));
        Expr keep = Exprs.column(1, DataType.BOOLEAN);
        Expr call = Exprs.call(new HeapFunction("List.add", add), keep, List.of(Exprs.column(0, DataType.STRING)));
        Rows input = encode(List.of(new Pair<>("kept", true), new Pair<>("rejected", false)));
        Backend backend = backend(Backend.SCALAR);
        KernelContext context = backend.context(memory);
        assertThat(project(new Program(keep, List.of(), Value.of(call)), input.batch(), context))
                .containsExactly(true);
        assertThat(seen).containsExactly("kept");
        assertRan(backend, context, Backend.Route.LOOPS, 2);
    }
}
