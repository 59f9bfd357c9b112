package dev.colonnade.internal.ml.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.colonnade.internal.ml.step.Estimator;
import dev.colonnade.internal.ml.step.Options;
import dev.colonnade.internal.ml.step.StepType;
import dev.colonnade.internal.table.term.QueryException;
import java.util.List;
import java.util.function.Supplier;

/// What to fit.
public record Spec(List<String> keep, List<Group> groups) {
    /// Columns, and the steps that they take together.
    record Group(List<String> columns, List<Step> steps) {
        /// Whether its columns are told apart rather than computed with.
        boolean takesCategories() {
            return steps.stream()
                    .map(Step::type)
                    .filter(type -> type != StepType.IMPUTE)
                    .findFirst()
                    .filter(StepType::takesCategories)
                    .isPresent();
        }
    }

    /// @param path its place in the spec
    record Step(StepType type, Estimator estimator, String path) {
        /// Says in a problem of `work` which step it is about.
        <T> T explaining(Supplier<T> work) {
            try {
                return work.get();
            } catch (QueryException e) {
                throw new QueryException("Cannot fit " + Options.name(type) + ", at " + path + ". " + e.getMessage());
            }
        }
    }

    /// @throws QueryException with the place of the first mistake, and the valid choices
    public static Spec of(JsonNode json) {
        var options = new Options(json, "");
        List<String> keep = options.columns("keep", 0);
        List<Options> groups = options.objects("features", 1);
        options.refuseOthers();
        return new Spec(keep, groups.stream().map(Spec::group).toList());
    }

    private static Group group(Options options) {
        List<String> columns = options.columns("columns", 1);
        List<Options> steps = options.objects("steps", 0);
        options.refuseOthers();
        return new Group(columns, steps.stream().map(Spec::step).toList());
    }

    private static Step step(Options options) {
        StepType type = options.requiredChoice("op", List.of(StepType.values()));
        Estimator estimator = type.parse(options);
        options.refuseOthers();
        return new Step(type, estimator, options.path());
    }

    /// The columns that become features.
    List<String> inputs() {
        return groups.stream()
                .flatMap(group -> group.columns().stream())
                .distinct()
                .toList();
    }

    List<String> targets() {
        return groups.stream()
                .flatMap(group -> group.steps().stream())
                .flatMap(step -> step.estimator().target().stream())
                .distinct()
                .toList();
    }

    /// Whether some step is fitted on what an earlier one has learned from a target.
    boolean buildsOnTargets() {
        return groups.stream()
                .flatMap(group -> group.steps().reversed().stream().skip(1))
                .anyMatch(step -> step.estimator().target().isPresent());
    }
}
