package dev.colonnade.internal.lift;

import static dev.colonnade.internal.lift.Samples.BOXES;
import static dev.colonnade.internal.lift.Samples.STRINGS;
import static dev.colonnade.internal.lift.Twins.agree;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OptionalsTest {
    private static final List<Pair<Optional<Integer>, Optional<Integer>>> NUMBERS = BOXES.stream()
            .map(p -> Pair.of(Optional.ofNullable(p.key()), Optional.ofNullable(p.value())))
            .toList();

    @Test
    void areMade() {
        agree(BOXES, p -> Optional.of(p.key()));
        agree(STRINGS, p -> Pair.of(Optional.ofNullable(p.key()), Optional.empty()));
        agree(BOXES, p -> p.key() > 0 ? Optional.of(p) : p.key() < 0 ? Optional.empty() : null);
    }

    @Test
    void areRead() {
        agree(NUMBERS, p -> p.key().isPresent() && p.value().isEmpty());
        agree(NUMBERS, p -> p.key().get() + p.value().orElse(7));
        agree(NUMBERS, p -> p.key().orElseThrow());
        agree(NUMBERS, p -> p.key().orElse(null));
        agree(NUMBERS, p -> p.key() + " " + p.value().hashCode());
        agree(List.of(Optional.<Integer>empty()), none -> none.orElse(1) + 1);
        agree(List.of(Optional.<Integer>empty()), none -> none.get() + 1);
    }

    @Test
    void areCompared() {
        Optional<Integer> captured = Optional.of(1);
        agree(NUMBERS, p -> p.key().equals(p.value()));
        agree(NUMBERS, p -> p.key().equals(captured) || p.value().equals(Optional.empty()));
        agree(NUMBERS, p -> p.equals(Pair.of(p.value(), captured)));
    }

    @Test
    void applyTheLambdasWrittenInPlace() {
        agree(NUMBERS, p -> p.key().map(n -> 10 / n).filter(n -> n > 1));
        agree(NUMBERS, p -> p.key().flatMap(a -> p.value().map(b -> Pair.of(a, b))));
        agree(NUMBERS, p -> p.key().flatMap(a -> a > 0 ? p.value() : null));
        agree(NUMBERS, p -> p.key().or(p::value).orElseGet(() -> 3));
        agree(NUMBERS, p -> p.key().orElseThrow(() -> new IllegalStateException("No key beside " + p.value())));
        agree(STRINGS, p -> Optional.ofNullable(p.key()).map(String::length).orElse(-1));
    }
}
