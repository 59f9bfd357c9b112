package dev.colonnade.internal.serial;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/// What stays on the heap while the bytes of [LocalOutput]s refer to it: classes, and objects that cannot be written.
public record Pins(List<Object> pinned) implements Serializable {
    /// Stands in a stream for a pinned object.
    record Pin(int index) implements Serializable {}

    Object get(int index) {
        return pinned.get(index);
    }

    /// Collects the pins of any number of streams, on one thread.
    public static final class Builder {
        private final List<Object> pinned = new ArrayList<>();
        private final IdentityHashMap<Object, Integer> indexes = new IdentityHashMap<>();
        private final boolean takesObjects;
        private final Obstacles obstacles;

        private Builder(boolean takesObjects) {
            this.takesObjects = takesObjects;
            this.obstacles = new Obstacles(!takesObjects);
        }

        /// Pins every object that cannot be written, and every record whose constructor would betray the journey.
        public static Builder forSpills() {
            return new Builder(true);
        }

        /// Pins only classes, since a copy may share nothing with its original.
        static Builder forCopies() {
            return new Builder(false);
        }

        /// Whether a stream would hold nothing of this object but a pin.
        public boolean wouldPin(Object object) {
            return object.getClass().isHidden() || obstacles.of(object) != null;
        }

        boolean takesObjects() {
            return takesObjects;
        }

        Obstacles obstacles() {
            return obstacles;
        }

        int indexOf(Object object) {
            return indexes.computeIfAbsent(object, _ -> {
                pinned.add(object);
                return pinned.size() - 1;
            });
        }

        public Pins build() {
            return new Pins(List.copyOf(pinned));
        }
    }
}
