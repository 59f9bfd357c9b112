package dev.colonnade.internal.lift;

import static dev.colonnade.internal.lift.Samples.INTS;
import static dev.colonnade.internal.lift.Twins.agree;
import static dev.colonnade.internal.lift.Twins.expressions;
import static dev.colonnade.internal.lift.Twins.lift;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.expr.Guard;
import dev.colonnade.internal.lift.Samples.Ints;
import dev.colonnade.internal.lift.Wrappers.Shared;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WrappersTest {
    private static final class ByInitial extends Wrappers.Partitioner {
        private final int count;

        ByInitial(int count) {
            this.count = count;
        }

        @Override
        int getPartition(Object key) {
            if (key instanceof String text) {
                return text.charAt(0) % count;
            }
            return key == null ? 0 : Math.floorMod(((Ints) key).a() + key.hashCode(), count);
        }
    }

    @Test
    void wrappedFunctionsAreInlined() {
        agree(INTS, Wrappers.keyBy(x -> 100 / x.a()));
        agree(INTS, Wrappers.seeded(new Ints(1, 2), (sum, x) -> new Ints(sum.a() + x.a(), sum.b() % x.b())));
    }

    @Test
    void aPartitionerIsInlinedForEachClassOfKey() {
        Fn<Object, Integer> placing = Wrappers.placing(new ByInitial(7));
        agree(Arrays.asList("a", "", null, "zebra"), placing);
        agree(List.<Object>copyOf(INTS), placing);
        agree(List.of(1L), placing);
    }

    @Test
    void aSharedValueIsReadThroughItsGetter() {
        var weights = new Shared<>(new double[] {0.5, 2, 3});
        var settings = new Shared<>(new Ints(3, 4));
        var names = new Shared<Map<Integer, String>>(new HashMap<>(Map.of(1, "one", 7, "seven")));
        agree(
                INTS,
                x -> weights.value()[x.a()] * weights.value()[0]
                        + settings.value().b());
        agree(INTS, x -> names.value().get(x.a()));

        settings.destroyed = true;
        Guard guard =
                expressions(lift(1, n -> n + settings.value().a())).guards().getFirst();
        assertThat(guard.fails().bits()).isOne();
        assertThat(guard.stack()).extracting(StackTraceElement::getFileName).containsExactly("WrappersTest.java");
    }

    @Test
    void aFallbackNamesTheUsersLine() {
        List<Fn<Integer, ?>> functions = List.of(n -> n * Math.random(), n -> new int[] {n}, BigInteger::valueOf);
        for (Fn<Integer, ?> function : functions) {
            var fallback = (Lifted.Fallback) lift(1, Wrappers.keyBy(Wrappers.keyBy(function)));
            assertThat(fallback).isEqualTo(lift(1, function));
        }
    }

    @Test
    void addingToAnAccumulatorIsNeverDropped() {
        var collector = new Wrappers.Collector();
        var fallback = (Lifted.Fallback) lift(1, n -> {
            collector.add(n);
            return n;
        });
        assertThat(fallback.reason()).startsWith("calls Collector.add, which calls ThreadLocal.get");
        assertThat(fallback.location()).startsWith("WrappersTest.java:");
    }
}
