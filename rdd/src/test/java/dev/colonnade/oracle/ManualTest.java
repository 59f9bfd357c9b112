package dev.colonnade.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.Colonnade;
import dev.colonnade.DoubleRdd;
import dev.colonnade.PairRdd;
import dev.colonnade.Rdd;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaDoubleRDD;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// The manual's page about Spark says the truth about each of Spark's methods.
class ManualTest {
    private static final Path PAGE = Path.of("../docs/spark.md");
    private static final String SHARED_SECTION = "Every dataset";
    private static final Pattern ROW = Pattern.compile("(?m)^\\| (`.*?`) \\| (Present|Different|Absent) \\|(.*)\\|$");

    enum Api {
        RDD(JavaRDD.class, Rdd.class),
        PAIRS(JavaPairRDD.class, PairRdd.class),
        DOUBLES(JavaDoubleRDD.class, DoubleRdd.class),
        CONTEXT(JavaSparkContext.class, Colonnade.class);

        private final Class<?> sparks;
        private final Class<?> ours;

        Api(Class<?> sparks, Class<?> ours) {
            this.sparks = sparks;
            this.ours = ours;
        }
    }

    private record Entry(String method, String status, String note) {}

    @ParameterizedTest
    @EnumSource
    void listsEachOfSparksMethodsOnce(Api api) throws IOException {
        assertThat(entries(api))
                .map(Entry::method)
                .containsExactlyInAnyOrderElementsOf(arities(api.sparks).keySet());
    }

    @ParameterizedTest
    @EnumSource
    void givesEachItsTrueStatus(Api api) throws IOException {
        Map<String, Set<Integer>> sparks = arities(api.sparks);
        Map<String, Set<Integer>> ours = arities(api.ours);
        assertThat(entries(api)).isNotEmpty().allSatisfy(entry -> {
            Set<Integer> found = ours.getOrDefault(entry.method(), Set.of());
            if (entry.status().equals("Present")) {
                assertThat(found).containsAll(sparks.get(entry.method()));
            } else {
                assertThat(found.isEmpty())
                        .as("is absent")
                        .isEqualTo(entry.status().equals("Absent"));
                assertThat(entry.note()).isNotBlank();
            }
        });
    }

    /// The numbers of parameters of each public method, without Scala's generated ones.
    private static Map<String, Set<Integer>> arities(Class<?> type) {
        return Stream.of(type.getMethods())
                .filter(method -> method.getDeclaringClass() != Object.class)
                .filter(method ->
                        !method.getName().contains("$") && !method.getName().equals("toString"))
                .collect(Collectors.groupingBy(
                        Method::getName, Collectors.mapping(Method::getParameterCount, Collectors.toSet())));
    }

    private static List<Entry> entries(Api api) throws IOException {
        List<String> titles = api == Api.CONTEXT
                ? List.of(api.sparks.getSimpleName())
                : List.of(api.sparks.getSimpleName(), SHARED_SECTION);
        return Pattern.compile("(?m)^## ")
                .splitAsStream(Files.readString(PAGE))
                .filter(section -> titles.contains(section.lines().findFirst().orElseThrow()))
                .flatMap(section -> ROW.matcher(section).results())
                .flatMap(row -> Stream.of(row.group(1).replace("`", "").split(", "))
                        .map(method -> new Entry(method, row.group(2), row.group(3))))
                .toList();
    }
}
