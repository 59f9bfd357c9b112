package dev.colonnade.internal.operator;

import dev.colonnade.internal.io.output.Part;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.pipeline.Stretch;
import dev.colonnade.internal.pipeline.Stretches;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.shape.Shape;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Makes each partition from some partitions of its inputs, one after the other.
public sealed interface Concat extends Operator, SelfContained {
    List<Part> parts(int partition);

    @Override
    default List<Part> parts(int partition, int inputs) {
        return parts(partition);
    }

    @Override
    default Elements open(Computation computation) {
        Iterator<Part> parts = parts(computation.partition()).iterator();
        return new Stretches() {
            private @Nullable StepReader current;

            @Override
            public @Nullable Stretch next() {
                Stretch stretch = current == null ? null : current.nextResults();
                while (stretch == null && parts.hasNext()) {
                    if (current != null) {
                        computation.closeEarly(current);
                    }
                    Part part = parts.next();
                    current = computation.input(part.input(), part.partition(), computation.demand());
                    stretch = current.nextResults();
                }
                return stretch;
            }
        };
    }

    @Override
    default double roughRows(double[] inputs) {
        return Arrays.stream(inputs).sum();
    }

    @Override
    default @Nullable Shape shape(List<@Nullable Shape> inputs) {
        return inputs.stream().distinct().count() == 1 ? inputs.getFirst() : null;
    }

    /// All the partitions of each input in turn.
    ///
    /// @param firstPartitions where each input starts. None is empty.
    record Union(List<Integer> firstPartitions) implements Concat {
        @Override
        public List<Part> parts(int partition) {
            int found = Collections.binarySearch(firstPartitions, partition);
            int input = found >= 0 ? found : -found - 2;
            return List.of(new Part(input, partition - firstPartitions.get(input)));
        }

        @Override
        public String describe() {
            return "union of";
        }
    }

    /// The partitions of the same number together, which keeps a partitioning that the inputs share.
    record AlignedUnion(int inputs) implements Concat {
        @Override
        public List<Part> parts(int partition) {
            return IntStream.range(0, inputs)
                    .mapToObj(input -> new Part(input, partition))
                    .toList();
        }

        @Override
        public String describe() {
            return "union, partition by partition, of";
        }
    }

    /// The input's partitions from `from` up to `to`, in `groups` consecutive groups.
    record Coalesce(int from, int to, int groups) implements Concat {
        @Override
        public List<Part> parts(int partition) {
            return IntStream.range(start(partition), start(partition + 1))
                    .mapToObj(part -> new Part(0, part))
                    .toList();
        }

        private int start(int group) {
            return from + (int) ((long) (to - from) * group / groups);
        }

        @Override
        public String describe() {
            return "take partitions " + from + " up to " + to + " as " + groups;
        }
    }
}
