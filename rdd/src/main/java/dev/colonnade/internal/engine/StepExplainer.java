package dev.colonnade.internal.engine;

import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.group.Combiner;
import dev.colonnade.internal.lift.Lifted;
import dev.colonnade.internal.lift.Lifter;
import dev.colonnade.internal.pipeline.Fusion;
import dev.colonnade.internal.plan.Combination;
import dev.colonnade.internal.plan.CombineFunction;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import dev.colonnade.internal.shuffle.GroupingPlan;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Describes row steps by fusing them as a task would, for the shapes that can be known beforehand.
final class StepExplainer {
    private final Backends backends;
    private final Consumer<String> lines;

    StepExplainer(Backends backends, Consumer<String> lines) {
        this.backends = backends;
        this.lines = lines;
    }

    /// Returns the shape of the results, if it can be known.
    ///
    /// @param combination what the results are combined with by key, if anything
    @Nullable
    Shape explain(@Nullable Shape first, Fusion fusion, @Nullable Combination combination) {
        List<RowStep> steps = fusion.steps();
        Shape shape = first;
        for (int step = 0; step < steps.size(); ) {
            Shape input = shape != null ? shape : declaredInput(steps.get(step));
            Fusion.Segment segment = input == null ? null : fusion.from(step, input);
            if (segment == null || segment.fallback() != null) {
                shape = steps.get(step) instanceof RowStep.Filter ? shape : null;
                uncompiled(steps.get(step++), segment == null ? null : segment.fallback());
                continue;
            }
            List<String> fused = steps.subList(step, segment.end()).stream()
                    .map(RowStep::describe)
                    .toList();
            step = segment.end();
            if (step == steps.size() && combination != null) {
                return combining(segment.program(), fused, combination);
            }
            shape = segment.program().result().shape();
            pipeline(backends.ofRows(segment.program()), fused);
        }
        if (combination != null && shape != null) {
            return combining(Program.identity(shape), List.of(), combination);
        }
        if (combination != null) {
            undecided(combination.describe());
        }
        return shape;
    }

    /// The shape that a step's parameter type settles, if any. That of `mapValues` says nothing of the keys.
    private static @Nullable Shape declaredInput(RowStep step) {
        return step instanceof RowStep.MapValues || step instanceof RowStep.Computed
                ? null
                : Lifter.parameterClass(step.lambda()).flatMap(Shapes::ofClass).orElse(null);
    }

    private void uncompiled(RowStep step, Lifted.@Nullable Fallback why) {
        Lifted.Fallback known = why == null && step instanceof RowStep.FlatMap flatMap ? flatMap.fallback() : why;
        if (known == null) {
            undecided(step.describe());
        } else {
            called(step.describe(), known);
        }
    }

    private @Nullable Shape combining(Program program, List<String> fused, Combination combination) {
        return switch (combination) {
            case Combination.Lambdas lambdas -> lifting(program, fused, lambdas);
            case Combination.Builtin builtin -> {
                Optional<Combiner> combiner = builtin.combiner();
                if (combiner.isPresent()) {
                    inColumns(program, fused, builtin, combiner.get());
                } else {
                    pipeline(backends.ofRows(program), fused);
                    lines.accept(builtin.describe() + ", partly on the heap");
                }
                yield Pairs.of(Pairs.key(program.result()).shape(), builtin.shape());
            }
        };
    }

    private void inColumns(Program program, List<String> fused, Combination combination, Combiner combiner) {
        String step = combination.describe() + (combiner.isFieldWise() ? ", field-wise" : ", folded in row order");
        pipeline(
                backends.ofGroups(program, combiner),
                Stream.concat(fused.stream(), Stream.of(step)).toList());
    }

    private @Nullable Shape lifting(Program program, List<String> fused, Combination.Lambdas combination) {
        GroupingPlan plan = GroupingPlan.of(program, combination::lift);
        if (plan instanceof GroupingPlan.InColumns(Program pairs, Combiner combiner)) {
            inColumns(program, fused, combination, combiner);
            return Pairs.of(Pairs.key(pairs.result()).shape(), combiner.shape());
        }
        pipeline(backends.ofRows(program), fused);
        called(
                combination.describe(),
                plan instanceof GroupingPlan.ByCalling(Lifted.Fallback why)
                        ? why
                        : new Lifted.Fallback(
                                "has keys that only their own equals can compare", combination.location()));
        return combination instanceof CombineFunction ? program.result().shape() : null;
    }

    private void pipeline(String backend, List<String> steps) {
        if (!steps.isEmpty()) {
            lines.accept("compiled: " + backend);
            steps.forEach(step -> lines.accept("  " + step));
        }
    }

    private void called(String step, Lifted.Fallback why) {
        lines.accept("called on objects: " + step);
        lines.accept("  because it " + why.reason() + " (" + why.location() + ")");
    }

    private void undecided(String step) {
        lines.accept("compiled if its input allows, which shows when rows arrive: " + step);
    }
}
