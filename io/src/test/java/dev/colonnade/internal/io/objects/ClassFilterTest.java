package dev.colonnade.internal.io.objects;

import static dev.colonnade.internal.io.Location.local;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.column.Range;
import dev.colonnade.internal.io.ChildJvm;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.memory.MemoryBudget;
import example.Samples;
import java.io.File;
import java.io.ObjectInputFilter;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalTime;
import java.time.Month;
import java.time.Period;
import java.time.YearMonth;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClassFilterTest extends ObjectFileTestBase {
    @Test
    @SuppressWarnings("JdkObsolete")
    void plainDataNeedsNoPattern() {
        List<Integer> numbers = IntStream.range(0, 20).boxed().toList();
        Map<String, Integer> map = Map.of("a", 1, "b", 2);
        var reversed = new TreeSet<Integer>(Comparator.reverseOrder());
        reversed.addAll(numbers);
        Object[] elements = {
            'c',
            1f,
            (short) 1,
            BigInteger.TEN,
            Duration.ofDays(1),
            Period.ofDays(1),
            YearMonth.of(2024, 1),
            LocalTime.NOON,
            new int[][] {{1}},
            new String[] {"a"},
            new Comparable<?>[] {1},
            new Samples.Unit[] {},
            new double[3_000_000],
            numbers,
            List.of(),
            Set.copyOf(numbers),
            map,
            new ArrayList<>(numbers),
            new LinkedList<>(numbers),
            new Vector<>(numbers),
            Arrays.asList(1, null),
            new LinkedHashSet<>(numbers),
            reversed,
            new TreeMap<>(map),
            new LinkedHashMap<>(map),
            new Hashtable<>(map),
            EnumSet.of(Month.MAY),
            new EnumMap<>(Map.of(Month.MAY, 1)),
            Collections.unmodifiableList(numbers),
            Collections.emptyMap(),
            Collections.nCopies(5, "a"),
            new AbstractMap.SimpleEntry<>(1, 2),
            BitSet.valueOf(new long[] {5})
        };
        assertThat(Arrays.deepEquals(load(save(elements)).toArray(), elements)).isTrue();
    }

    @Test
    void otherClassesMustBeNamed() {
        var file = new File("a");
        String saved = save(new Samples.Box(List.of(file)));
        assertRefused(() -> load(saved), saved + " holds a java.io.File", "objectFile(path, allowedClasses)");
        assertRefused(() -> load(saved, "java.net.*"), "java.io.File");
        for (String pattern : List.of("java.io.File", "java.net.*;java.io.**", "*")) {
            assertThat(load(saved, pattern)).containsExactly(new Samples.Box(List.of(file)));
        }
        assertRefused(() -> load(save((Object) new File[0])), "java.io.File");
        assertThatThrownBy(() -> ObjectFiles.find(local(saved), "maxdepth=x"))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aPatternCanAlsoNarrow() {
        String onlyBoxes = "example.Samples$Box;java.lang.*;java.util.*;!*";
        assertThat(load(save(List.of(new Samples.Box(1))), onlyBoxes)).containsExactly(List.of(new Samples.Box(1)));
        assertRefused(() -> load(save(new Samples.Box(new Samples.Unit())), onlyBoxes), "Samples$Unit", "pattern");
        assertRefused(() -> load(save(new Samples.Ticket(1)), "!example.**"), "Samples$Ticket", "pattern");
        assertRefused(() -> load(save(List.of(new Samples.Unit())), "!example.**"), "Samples$Unit", "pattern");
    }

    @Test
    void theEnginesOwnRecordsAreNotData() {
        assertRefused(() -> load(save(new Range(1, 2))), Range.class.getName());
        assertRefused(() -> load(save(List.of(new Range(1, 2)))), Range.class.getName());
    }

    private static Object[] nested(int depth) {
        return depth == 1 ? new Object[0] : new Object[] {nested(depth - 1)};
    }

    @Test
    void depthAndLengthAreLimitedUnlessTheFileIsTrusted() {
        assertThat(load(save((Object) nested(300)))).hasSize(1);
        String deep = save((Object) nested(501));
        assertRefused(() -> load(deep), "nested more than 500 deep");
        assertThat(load(deep, "*")).hasSize(1);
        String vast = save(Collections.nCopies(Integer.MAX_VALUE, "a"));
        assertRefused(() -> load(vast), "claims an array of 2147483647 elements");
        assertThat(load(vast, "*").size()).isOne();
    }

    static final class Guarded {
        public static void main(String[] args) {
            ObjectInputFilter.Config.setSerialFilter(ObjectInputFilter.Config.createFilter("!example.**"));
            ObjectFiles files = ObjectFiles.find(local(args[0] + "/data"), "*");
            for (int file = 0; file < files.count(); file++) {
                try (var memory = new MemoryBudget(1 << 26);
                        ObjectFiles.Reader reader = files.open(file, memory)) {
                    reader.next().close();
                } catch (InputException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }

    @Test
    void theJvmsFilterOverrulesThePattern() throws Exception {
        write("data/in-columns", bytesOf(List.of(List.of(new Samples.Ticket(1)))));
        write("data/in-a-list", bytesOf(List.of(List.of(List.of(new Samples.Unit())))));
        write("data/harmless", bytesOf(List.of(List.of(List.of(1)))));
        assertThat(ChildJvm.run(Guarded.class, folder))
                .filteredOn(line -> line.startsWith(folder.toString()))
                .hasSize(2)
                .allMatch(line -> line.contains("example.Samples") && line.contains("jdk.serialFilter"));
    }
}
