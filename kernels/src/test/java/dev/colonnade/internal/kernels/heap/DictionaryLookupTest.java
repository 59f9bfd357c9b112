package dev.colonnade.internal.kernels.heap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Projector;
import dev.colonnade.internal.kernels.testing.Backend;
import dev.colonnade.internal.kernels.testing.Fixture;
import dev.colonnade.internal.kernels.testing.Pair;
import dev.colonnade.internal.kernels.testing.Steps;
import dev.colonnade.internal.kernels.verify.Awkward;
import dev.colonnade.internal.shape.Rows;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class DictionaryLookupTest extends Fixture {
    private final List<String> calls = new ArrayList<>();

    private Program countingCalls(UnaryOperator<HeapFunction> kind, Expr when) throws ReflectiveOperationException {
        Function<String, Integer> length = text -> {
            calls.add(text);
            return text.length();
        };
        MethodHandle handle = MethodHandles.publicLookup()
                .findVirtual(Function.class, "apply", MethodType.genericMethodType(1))
                .bindTo(length)
                .asType(MethodType.methodType(int.class, String.class));
        Expr call = Exprs.call(
                kind.apply(new HeapFunction("length", handle)), when, List.of(Exprs.column(0, DataType.STRING)));
        return new Program(Exprs.TRUE, List.of(), Value.of(Exprs.select(when, call, Exprs.of(-1))));
    }

    @Test
    void aRegularExpressionRunsOnlyOnTheRowsThatReachIt() {
        List<String> rows = List.of("ab", "a".repeat(200_000), "c", "ab");
        var steps = Steps.<String>from().filter(text -> text.length() < 100 && text.matches("(a|b)*"));
        Rows input = encode(rows);
        assertThat(project(steps.lift(input.shape()), withDictionaries(input.batch()), Backend.SCALAR.context(memory)))
                .containsExactly("ab", "ab");

        Program unguarded = Steps.<String>from()
                .map(text -> Pattern.matches("(a|b)*", text))
                .lift(input.shape());
        for (Batch batch : List.of(input.batch(), withDictionaries(input.batch()))) {
            BatchReader results = own(own(new Projector(unguarded, Backend.SCALAR.context(memory)))
                    .results(batch));
            assertThat(own(results.next()).rows()).isEqualTo(1);
            assertThatThrownBy(results::next).hasCauseInstanceOf(StackOverflowError.class);
        }
    }

    @Test
    void anUnboundedCallRunsOncePerEntryThatIsReached() throws ReflectiveOperationException {
        Program program = countingCalls(HeapFunction::asUnbounded, Exprs.column(1, DataType.BOOLEAN));
        Rows input = encode(
                List.of(new Pair<>("a", true), new Pair<>("bb", false), new Pair<>("a", true), new Pair<>("", true)));
        assertThat(project(program, withDictionaries(input.batch()), Backend.SCALAR.context(memory)))
                .containsExactly(1, -1, 1, 0);
        assertThat(calls).containsExactly("a", "");
    }

    @Test
    void severalDictionariesGetATableOnceTheRowsOutnumberTheirCombinations() {
        List<Pair<String, String>> rows = Stream.generate(
                        () -> new Pair<>("a".repeat(random.nextInt(20)), "b" + random.nextInt(15)))
                .limit(1024)
                .toList();
        Rows input = encode(rows);
        Program program = Steps.<Pair<String, String>>from()
                .map(row -> row.value() + "/" + row.key())
                .lift(input.shape());
        Projector projector = own(new Projector(program, Backend.SCALAR.context(memory)));

        List<Batch> results = split(withDictionaries(input.batch()), 256).stream()
                .map(batch -> own(projector.project(batch)))
                .toList();

        assertThat(results.stream().map(batch -> batch.column(0) instanceof DictionaryColumn))
                .containsExactly(false, true, true, true);
        assertThat(results.stream().flatMap(batch -> decode(program.result().shape(), batch).stream()))
                .isEqualTo(
                        rows.stream().map(row -> row.value() + "/" + row.key()).toList());
    }

    @Test
    void aCombinationThatThrowsMattersOnlyIfARowHasIt() {
        var steps = Steps.<Pair<String, String>>from()
                .map(row -> row.key().substring(row.value().length()));
        List<Pair<String, String>> rows = new ArrayList<>();
        rows.addAll(Collections.nCopies(50, new Pair<>("a", "")));
        rows.addAll(Collections.nCopies(50, new Pair<>("abcd", "xyz")));
        Rows fine = encode(rows);
        rows.add(new Pair<>("a", "xyz"));
        Batch faulty = withDictionaries(encode(rows).batch());
        Program program = steps.lift(fine.shape());

        assertThat(project(program, withDictionaries(fine.batch()), Backend.SCALAR.context(memory)))
                .containsOnly("a", "d");
        assertThatThrownBy(() -> project(program, faulty, Backend.SCALAR.context(memory)))
                .hasCauseInstanceOf(StringIndexOutOfBoundsException.class);
    }

    @Test
    void callsOncePerEntryOfEachDictionary() throws ReflectiveOperationException {
        Program program = countingCalls(UnaryOperator.identity(), Exprs.column(1, DataType.BOOLEAN));
        Projector projector = own(new Projector(program, Backend.SCALAR.context(memory)));
        for (List<String> entries : List.of(List.of("a", "bb", "ccc"), List.of("dddd", "a", ""))) {
            List<Pair<String, Boolean>> rows = Stream.generate(
                            () -> new Pair<>(Awkward.oneOf(entries, random), random.nextBoolean()))
                    .limit(500)
                    .toList();
            List<Object> lengths = new ArrayList<>();
            calls.clear();
            for (Batch batch : split(withDictionaries(encode(rows).batch()), 128)) {
                lengths.addAll(decode(program.result().shape(), own(projector.project(batch))));
            }
            assertSameRows(
                    lengths,
                    rows.stream()
                            .map(row -> row.value() ? row.key().length() : -1)
                            .toList(),
                    entries);
            assertThat(calls).containsExactlyInAnyOrderElementsOf(entries);
        }
    }
}
