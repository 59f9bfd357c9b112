package dev.colonnade.internal.spill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.shape.RecordType;
import dev.colonnade.internal.testing.BudgetedTest;
import dev.colonnade.internal.testing.Columns;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.io.StringReader;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SpilledObjectsTest extends BudgetedTest {
    private record Point(int x, String name) {}

    private record Holder(Object content) {}

    private record SerializableHolder(Object content) implements Serializable {}

    private record Doubled(int value) {
        Doubled {
            value *= 2;
        }
    }

    private static final class Refusing implements Serializable {
        @Serial
        private void writeObject(ObjectOutputStream stream) throws IOException {
            stream.write(new byte[400_000]);
            throw new UnsupportedOperationException();
        }
    }

    /// Its superclass has no constructor without parameters.
    private static final class Unreadable extends StringReader implements Serializable {
        Unreadable() {
            super("");
        }
    }

    /// The elements after a journey in two segments.
    private List<Object> spilled(Object... elements) {
        int rows = elements.length;
        try (var batch = new Batch(rows, List.of(Columns.of(DataType.OBJECT, Arrays.asList(elements), memory)));
                var file = new SpillFile(new MemoryDisk());
                Spilled spilled = file.write(batch, new int[] {0, rows / 2, rows});
                Batch back = spilled.read(0, 2, memory)) {
            return Columns.values(back.column(0));
        }
    }

    @Test
    void recordsAndOptionalsReallyLeaveTheHeapAlsoWhenNested() {
        var point = new Point(1, "a");
        Object[] elements = {
            point,
            Optional.of(point),
            new Holder(new ArrayList<>(List.of(point, Optional.empty()))),
            Map.of(point, Set.of(Optional.of(new Holder(null)))),
            new Point[] {point, null},
            new Holder(TimeUnit.DAYS),
            new Holder(int.class)
        };
        List<Object> back = spilled(elements);
        assertThat(back).containsExactly(elements);
        for (int row = 0; row < elements.length; row++) {
            assertThat(back.get(row)).isNotSameAs(elements[row]);
        }
    }

    @Test
    void whatCannotMakeTheJourneyComesBackAsTheSameObject() {
        List<Object> cycle = new ArrayList<>();
        cycle.add(new Holder(cycle));
        List<Object> otherCycle = new ArrayList<>();
        otherCycle.add(new SerializableHolder(otherCycle));
        Runnable lambda = () -> {};
        for (Object kept : List.of(
                new Object(),
                lambda,
                String.class,
                new Doubled(1),
                new Refusing(),
                new Unreadable(),
                cycle.getFirst(),
                otherCycle.getFirst())) {
            var point = new Point(1, "a");
            List<Object> back = spilled(point, kept, point, null, kept, point, kept, kept, null, point);
            IntStream.of(1, 4, 6, 7).forEach(row -> assertThat(back.get(row)).isSameAs(kept));
            assertThat(List.of(back.get(0), back.get(2), back.get(5), back.get(9)))
                    .containsOnly(point);
        }
    }

    @Test
    void onlyThePartThatCannotBeWrittenStays() {
        var doubled = new Doubled(1);
        var holder = new Holder(List.of(new Object(), doubled, new Unreadable()));
        assertThat(spilled(holder).getFirst()).isEqualTo(holder).isNotSameAs(holder);
    }

    @Test
    void aChainComesBackHoweverLong() {
        Object chain = "end";
        for (int length = 1; length < 20_000; length++) {
            chain = new Object[] {chain};
            if (length % 250 == 0) {
                Object link = spilled(chain, "after").getFirst();
                int links = 0;
                for (; link instanceof Object[] array; link = array[0]) {
                    links++;
                }
                assertThat(links).isEqualTo(length);
            }
        }
    }

    @Test
    void classesNeedNotBeFoundByName() throws IOException, ReflectiveOperationException {
        URL classes = Point.class.getProtectionDomain().getCodeSource().getLocation();
        try (var loader = new URLClassLoader(new URL[] {classes}, null)) {
            Class<?> foreign = loader.loadClass(Point.class.getName());
            Object point = RecordType.of(foreign).construct(1, "a");
            Object proxy = Proxy.newProxyInstance(loader, new Class<?>[] {Supplier.class}, (_, _, _) -> "answer");
            List<Object> back = spilled(point, proxy);
            assertThat(back.getFirst()).isEqualTo(point).isNotSameAs(point);
            assertThat(((Supplier<?>) back.getLast()).get()).isEqualTo("answer");
        }
    }
}
