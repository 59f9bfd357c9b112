package dev.colonnade.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HeapScaleTest {
    private static final int PAYLOAD = 80_000;

    private static final class Node {
        Object next;

        Node(Object next) {
            this.next = next;
        }
    }

    @Test
    void aPayloadIsFoundBehindFieldsAndCollections() {
        Supplier<Object> payload = () -> new double[PAYLOAD / 8];
        for (Object holder : List.of(
                payload.get(),
                "x".repeat(PAYLOAD),
                new Node(new Node(payload.get())),
                Optional.of(Map.of(1, payload.get())),
                new Object[] {null, Set.of(payload.get())},
                Stream.generate(() -> new byte[PAYLOAD / 100]).limit(100).toList())) {
            assertThat(HeapScale.weigh(holder))
                    .as("%s", holder.getClass())
                    .isBetween((long) PAYLOAD, PAYLOAD * 11L / 10);
        }
    }

    @Test
    void cyclesEndAndLazyCollectionsAreNotRun() {
        var node = new Node(null);
        node.next = new ArrayList<>(List.of(node, node));
        var lazy = new AbstractCollection<Object>() {
            @Override
            public Iterator<Object> iterator() {
                throw new AssertionError();
            }

            @Override
            public int size() {
                throw new AssertionError();
            }
        };

        assertThat(HeapScale.weigh(node.next)).isBetween(50L, 5_000L);
        assertThat(HeapScale.weigh(lazy)).isLessThan(1_000);
    }

    @Test
    void whatElementsShareCountsOnce() {
        var sharing = new HeapScale();
        var owning = new HeapScale();
        byte[] shared = new byte[PAYLOAD];
        for (int element = 0; element < 100; element++) {
            sharing.add(new Node(shared));
            owning.add(new Node(new byte[PAYLOAD]));
        }

        assertThat(sharing.bytes()).isBetween((long) PAYLOAD, 2L * PAYLOAD);
        assertThat(owning.bytes()).isBetween(99L * PAYLOAD, 101L * PAYLOAD);
    }
}
