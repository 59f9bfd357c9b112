package dev.colonnade.internal.lift;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ComponentUseTest {
    interface Of<T> extends Serializable {
        Object apply(T value);
    }

    interface Named {
        String name();
    }

    record Item(int id, String name, double price, long stock) implements Named {
        double worth() {
            return price * stock;
        }
    }

    private static final List<Object> KEPT = new ArrayList<>();

    private static double discounted(long first, Item item, double rate) {
        return first > 0 ? discounted(first - 1, item, rate) : item.price() * rate;
    }

    private static String used(Of<Item> function) {
        return ComponentUse.of(function, Item.class).map(BitSet::toString).orElse("all");
    }

    @Test
    void accessorsAreFollowedThroughMethodsWhateverElseTheyDo() {
        long captured = KEPT.size();
        assertThat(used(item -> KEPT.add(item.name() + captured))).isEqualTo("{1}");
        assertThat(used(Item::worth)).isEqualTo("{2, 3}");
        assertThat(used(Named::name)).isEqualTo("{1}");
        assertThat(used(item -> item.id() + discounted(3, item, 0.5))).isEqualTo("{0, 2}");
        assertThat(used(_ -> Math.random())).isEqualTo("{}");
    }

    @Test
    void aRecordThatGetsOutIsNeededWhole() {
        assertThat(used(item -> item)).isEqualTo("all");
        assertThat(used(KEPT::add)).isEqualTo("all");
        assertThat(used(item -> "" + item)).isEqualTo("all");
        assertThat(used(Item::hashCode)).isEqualTo("all");
        assertThat(used(item -> List.of(item, 1))).isEqualTo("all");
        assertThat(used(item -> (Supplier<String>) item::name)).isEqualTo("all");
        assertThat(used(item -> {
                    Item same = item;
                    return same.name();
                }))
                .isEqualTo("all");
    }
}
