package dev.colonnade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.function.Function;
import dev.colonnade.internal.plan.UserCode;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CustomBatchRddTest {
    @RegisterExtension
    final Contexts contexts = new Contexts();

    private final Colonnade ctx = contexts.open();

    record Item(long itemId, String name) implements Serializable {}

    static final class Batches<T extends Record> extends CustomBatchRdd<T> {
        private final int batches;
        private final Function<Split, VectorSchemaRoot> batch;

        Batches(Colonnade ctx, Class<T> type, int batches, Function<Split, VectorSchemaRoot> batch) {
            super(ctx, type);
            this.batches = batches;
            this.batch = batch;
        }

        @Override
        protected int partitions() {
            return 1;
        }

        @Override
        protected Iterator<VectorSchemaRoot> compute(Split split) {
            return Stream.generate(() -> UserCode.call(() -> batch.call(split)))
                    .limit(batches)
                    .iterator();
        }
    }

    static BigIntVector ids(String name, int rows, BufferAllocator allocator) {
        var vector = new BigIntVector(name, allocator);
        IntStream.range(0, rows).forEach(row -> vector.setSafe(row, row));
        vector.setValueCount(rows);
        return vector;
    }

    static VarCharVector texts(String name, List<String> values, BufferAllocator allocator) {
        var vector = new VarCharVector(name, allocator);
        for (int row = 0; row < values.size(); row++) {
            if (values.get(row) != null) {
                vector.setSafe(row, values.get(row).getBytes(UTF_8));
            }
        }
        vector.setValueCount(values.size());
        return vector;
    }

    private Rdd<Item> items(Function<BufferAllocator, List<FieldVector>> vectors) {
        return new Batches<>(ctx, Item.class, 1, split -> new VectorSchemaRoot(vectors.call(split.allocator())));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 65, 16_384, 40_001})
    void batchesOfAnyLengthAreMatchedByName(int rows) {
        List<String> names = IntStream.range(0, rows)
                .mapToObj(row -> row % 7 == 3 ? null : "né" + row)
                .toList();

        List<Item> read = items(allocator -> List.of(
                        texts("NAME", names, allocator),
                        ids("other", rows, allocator),
                        ids("item_id", rows, allocator)))
                .collect();

        assertThat(read)
                .isEqualTo(IntStream.range(0, rows)
                        .mapToObj(row -> new Item(row, names.get(row)))
                        .toList());
    }

    @Test
    void longTextIsCutIntoSmallBatches() {
        Colonnade small = contexts.open(Colonnade.builder().threads(1).memoryLimit(16 << 20));
        List<String> names = IntStream.range(0, 301)
                .mapToObj(row -> "x".repeat(10_000) + row)
                .toList();
        Rdd<Item> items = new Batches<>(
                small, Item.class, 20, split -> VectorSchemaRoot.of(texts("name", names, split.allocator())));

        assertThat(items.map(Item::name).take(301)).isEqualTo(names);
        assertThat(items.filter(item -> item.name().endsWith("x300")).count()).isEqualTo(20);
    }

    @Test
    void onlyNeededVectorsAreRequired() {
        Rdd<Item> items = new Batches<>(ctx, Item.class, 2, split -> {
            assertThat(split.neededColumns(Item.class)).containsExactly("itemId");
            return VectorSchemaRoot.of(ids("itemId", 10, split.allocator()));
        });

        assertThat(items.map(Item::itemId).reduce(Long::sum)).isEqualTo(90);
        assertThat(items.map(Item::itemId).explain()).contains("compute Batches: 1 of 2 columns (itemId)", "compiled");
    }

    @Test
    @SuppressWarnings("UnusedMethod") // The engine calls the constructors.
    void theConstructorIsAppliedOnce() {
        record Next(long id) {
            Next {
                id++;
            }
        }
        record Small(long id) {
            Small {
                if (id > 1) {
                    throw new IllegalStateException("too large");
                }
            }
        }
        Function<Split, VectorSchemaRoot> three = split -> VectorSchemaRoot.of(ids("id", 3, split.allocator()));

        assertThat(contexts.cache(new Batches<>(ctx, Next.class, 1, three).filter(_ -> true))
                        .map(Next::id)
                        .collect())
                .containsExactly(1L, 2L, 3L);
        assertThatThrownBy(new Batches<>(ctx, Small.class, 1, three)::count).hasRootCauseMessage("too large");
    }

    @Test
    void vectorsThatDoNotFitAreNamed() {
        assertThatThrownBy(items(allocator -> List.of(ids("itemIds", 1, allocator)))::collect)
                .hasMessageContainingAll("A batch from Batches has no column for long Item.itemId", "\"itemIds\"");
        assertThatThrownBy(items(allocator -> List.of(new IntVector("itemId", allocator)))::collect)
                .hasMessageContaining("\"itemId\" as IntVector, but long Item.itemId needs BigIntVector");
        assertThatThrownBy(items(allocator -> {
                            BigIntVector ids = ids("itemId", 2, allocator);
                            ids.setNull(1);
                            return List.of(ids);
                        })
                        .map(Item::itemId)::collect)
                .hasMessageContaining("long Item.itemId cannot be null. Declare it as Long");
        assertThatThrownBy(
                        items(allocator -> List.of(ids("itemId", 2, allocator), texts("name", List.of("a"), allocator)))
                                ::collect)
                .hasMessageContaining("'name' has 1 rows in a batch of 2");
        assertThatThrownBy(items(allocator -> {
                            VarCharVector names = texts("name", List.of("é", "bc"), allocator);
                            names.getDataBuffer().setByte(3, 0xFF);
                            return List.of(names);
                        })
                        .map(Item::name)::collect)
                .hasMessageContaining("'name' is not valid UTF-8 at row 1");
        record Nested(Item item) {}
        assertThatThrownBy(() -> new Batches<>(ctx, Nested.class, 1, _ -> null))
                .hasMessageContaining("Item Nested.item");
    }

    @Test
    void aLeakFailsTheJobAndIsFreed() {
        Rdd<Item> leaking = items(allocator -> {
            ids("forgotten", 1, allocator.newChildAllocator("child", 0, Long.MAX_VALUE));
            return List.of(ids("itemId", 1, allocator));
        });

        assertThatThrownBy(leaking::count).hasMessageContaining("of Arrow memory were leaked by Batches");
        assertThat(ctx.memoryUsed()).isZero();
    }

    @Test
    void vectorsAreUnderTheMemoryLimit() {
        Colonnade small = contexts.open(Colonnade.builder().memoryLimit(1 << 20));
        Rdd<Item> large = new Batches<>(
                small, Item.class, 1, split -> VectorSchemaRoot.of(ids("itemId", 1_000_000, split.allocator())));

        assertThatThrownBy(large::count).hasMessageStartingWith("Out of off-heap memory");
        assertThat(small.memoryUsed()).isZero();
    }
}
