package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.FaultyDisk.Damage;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.plan.Settings;
import dev.colonnade.internal.scheduler.Attempt;
import dev.colonnade.internal.scheduler.Stage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Recovery is only right if a partition's rows come in the same order every time, since positional operators above it
/// would otherwise lose some rows and repeat others. `-Dcolonnade.faultSeeds=N` tries more.
@Timeout(1_200)
class RandomFaultsTest {
    private static final int SEEDS = Integer.getInteger("colonnade.faultSeeds", 1);
    private static final int MAX_FAULTS = 6;
    private static final long ROWS = 120_000;

    /// Each is large enough to spill, and to have buckets that must be split.
    @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
    enum Wide {
        REDUCE(pairs ->
                pairs.mapValues(text -> text == null ? 0L : text.length()).reduceByKey(Long::sum, 3)),
        FOLD_THEN_CALL(
                pairs -> pairs.aggregateByKey(0L, 3, (count, _) -> count + 1, Route.CALLED.combining(Long::sum))),
        DISTINCT(pairs -> pairs.distinct(3)),
        GROUP(pairs -> pairs.groupByKey(3).mapValues(RandomFaultsTest::hashInOrder)),
        SORT(pairs -> pairs.sortByKey(true, 3)),
        JOIN(pairs -> pairs.fullOuterJoin(pairs.filter(pair -> !pair.key().isEmpty()), 3)),
        SUBTRACT(pairs -> pairs.subtractByKey(pairs.filter(pair -> pair.key().length() % 2 == 1), 3));

        private final Function<PairRdd<String, String>, RddLike<?, ?>> operator;

        Wide(Function<PairRdd<String, String>, RddLike<?, ?>> operator) {
            this.operator = operator;
        }
    }

    private static long hashInOrder(Iterable<String> values) {
        long hash = 0;
        for (String value : values) {
            hash = 31 * hash + Objects.hashCode(value);
        }
        return hash;
    }

    /// A third of the rows have one key. The others share theirs with about one more row, and their hash with one
    /// more key, since "Aa" and "BB" collide.
    private static Pair<String, String> row(long n) {
        long mixed = n * 2_654_435_761L % 1_000_003;
        String key = n % 3 == 0 ? "" : (mixed % 2 == 0 ? "Aa" : "BB") + mixed / 2 % 20_000;
        return Pair.of(key, n % 7 == 3 ? null : "v".repeat(80 + (int) (mixed % 100)));
    }

    private static List<Object> answers(Colonnade ctx, Wide wide, StorageLevel level) {
        LongAccumulator rows = ctx.longAccumulator();
        PairRdd<String, String> pairs = ctx.range(0, ROWS, 3)
                .mapToPair(n -> {
                    rows.add(1);
                    return row(n);
                })
                .persist(level);
        pairs.count();
        Rdd<Integer> result = wide.operator.apply(pairs).map(Objects::hashCode);
        Rdd<Integer> split = result.randomSplit(new double[] {2, 1}, 5)[0].sample(false, 0.9, 6);
        return List.of(Fingerprint.of(split.zip(split).zipWithIndex().repartition(2)), rows.value());
    }

    @ParameterizedTest
    @EnumSource
    void faultsAtRandomPlacesChangeNeitherRowsNorTheirOrder(Wide wide) {
        List<Object> expected;
        try (Rig calm = Rig.withMegabytes(1_024)) {
            expected = answers(calm.ctx, wide, StorageLevel.MEMORY_ONLY);
        }
        for (int seed = 0; seed < SEEDS; seed++) {
            var random = new Random(1_000L * seed + wide.name().hashCode());
            try (var rig = new Rig(Rig.megabytes(16).maxTaskAttempts(MAX_FAULTS + 1));
                    var roomy = new MemoryBudget(1 << 30);
                    var cramped = new MemoryBudget(1 << 30, 512)) {
                List<MemoryBudget> budgets = List.of(roomy, cramped);
                AtomicInteger losses = inject(rig, random, budgets);
                StorageLevel level =
                        pick(random, StorageLevel.MEMORY_ONLY, StorageLevel.MEMORY_AND_DISK, StorageLevel.DISK_ONLY);

                assertThat(answers(rig.ctx, wide, level)).as("seed %d", seed).isEqualTo(expected);
                assertThat(losses).hasPositiveValue();
                rig.ctx.close();
            }
        }
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /// One thread runs the tasks under this limit, so a seed repeats. Returns the count of lost blocks.
    private static AtomicInteger inject(Rig rig, Random random, List<MemoryBudget> budgets) {
        var failures = new AtomicInteger();
        var losses = new AtomicInteger();
        var damages = new AtomicInteger();
        rig.at = point -> {
            if (random.nextInt(point == Rig.Point.BEFORE_CHUNK ? 60 : 10) == 0
                    && failures.incrementAndGet() < MAX_FAULTS) {
                throw new IllegalStateException("injected " + point);
            }
        };
        rig.losesOnLease = _ -> random.nextInt(4) == 0 && losses.incrementAndGet() < MAX_FAULTS;
        rig.disk.plan = _ -> Optional.of(pick(random, Damage.values()))
                .filter(_ -> random.nextInt(40) == 0 && damages.incrementAndGet() < 3);
        rig.detour = new Rig.Detour() {
            @Override
            public <R> R run(Stage<R> stage, Attempt usual) {
                int budget = random.nextInt(2 * budgets.size());
                var attempt = new Attempt(
                        usual.partition(),
                        usual.number(),
                        budget < budgets.size() ? budgets.get(budget) : usual.memory(),
                        usual.blocks(),
                        usual.shared(),
                        usual.isCancelled());
                return on(pick(random, Backend.AUTO, Backend.SCALAR, Backend.SIMD), stage)
                        .run(attempt);
            }
        };
        return losses;
    }

    /// A copy of a stage that runs on another backend.
    @SuppressWarnings("unchecked") // A copy has the class of its original.
    private static <R> Stage<R> on(Backend backend, Stage<R> stage) {
        var bytes = new ByteArrayOutputStream();
        try {
            var output = new ObjectOutputStream(bytes) {
                {
                    enableReplaceObject(true);
                }

                @Override
                protected Object replaceObject(Object object) {
                    return object instanceof Settings ? new Settings(backend, 0, false) : object;
                }
            };
            output.writeObject(stage);
            output.flush();
            return (Stage<R>) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
}
