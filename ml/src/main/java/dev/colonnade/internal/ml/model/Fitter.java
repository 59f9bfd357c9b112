package dev.colonnade.internal.ml.model;

import static java.util.Objects.requireNonNull;

import dev.colonnade.JobReport;
import dev.colonnade.Table;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.ml.feature.InputRows;
import dev.colonnade.internal.ml.feature.Kind;
import dev.colonnade.internal.ml.statistic.Scan;
import dev.colonnade.internal.ml.step.Transform;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.Queries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Fits a spec, in rounds. In each, every group goes on to its next step that needs statistics, and one scan computes
/// them for all.
public final class Fitter {
    private final Spec spec;
    private final InputRows input;
    private final List<Chain> chains = new ArrayList<>();

    /// @param pipeline treats the rows of `training` as the training data, and so cross-fits them
    public record Fit(Pipeline pipeline, Selection training) {}

    private Fitter(Spec spec, InputRows input) {
        this.spec = spec;
        this.input = input;
        spec.groups().forEach(group -> chains.add(new Chain(group.columns(), List.of())));
    }

    /// @param willApply whether the training data's own features are wanted
    public static Fit fit(Spec spec, Table table, boolean willApply) {
        Selection all = Selection.of(table, spec);
        boolean crossFits =
                spec.buildsOnTargets() || (willApply && !spec.targets().isEmpty());
        Selection training = crossFits ? all.withPositions() : all;
        Pipeline pipeline = Queries.run(training.engine(), training.relation(), rows -> {
            var input = new InputRows(rows, kinds(spec, rows.fields()), training.numbered());
            return new Fitter(spec, input).fit(training.engine());
        });
        return new Fit(pipeline, training);
    }

    /// A column of integers is read as numbers unless it has to be exact, so that later data may have fractions.
    private static Map<String, Kind> kinds(Spec spec, List<Field> fields) {
        Set<String> exact = new HashSet<>(spec.targets());
        spec.groups().stream().filter(Spec.Group::takesCategories).forEach(group -> exact.addAll(group.columns()));
        Map<String, Kind> kinds = new HashMap<>();
        for (Field field : fields) {
            Kind kind = Kind.of(field.type());
            kinds.putIfAbsent(field.name(), kind == Kind.TEXT || exact.contains(field.name()) ? kind : Kind.NUMBER);
        }
        return kinds;
    }

    private Pipeline fit(Engine engine) {
        JobReport earlier = JobReport.EMPTY;
        while (true) {
            var scan = new Scan(input);
            List<Runnable> waiting = IntStream.range(0, chains.size())
                    .mapToObj(group -> advance(group, scan))
                    .flatMap(Optional::stream)
                    .toList();
            if (waiting.isEmpty()) {
                break;
            }
            scan.run(engine);
            engine.reportAlso(earlier);
            earlier = engine.lastJob();
            waiting.forEach(Runnable::run);
        }
        SequencedMap<String, Kind> inputs = new LinkedHashMap<>();
        spec.inputs()
                .forEach(name -> inputs.put(name, requireNonNull(input.kinds().get(name))));
        return new Pipeline(spec.keep(), inputs, List.copyOf(chains));
    }

    /// Fits a group's steps up to one that needs statistics, and returns what fits that one after the scan.
    private Optional<Runnable> advance(int group, Scan scan) {
        List<Spec.Step> steps = spec.groups().get(group).steps();
        while (chains.get(group).steps().size() < steps.size()) {
            Chain chain = chains.get(group);
            Spec.Step step = steps.get(chain.steps().size());
            int asked = scan.size();
            Supplier<? extends Transform> transform =
                    step.explaining(() -> step.estimator().fit(scan.on(chain::denseFeatures)));
            Runnable finish =
                    () -> chains.set(group, step.explaining(() -> checked(chain.then(step.type(), transform.get()))));
            if (scan.size() > asked) {
                return Optional.of(finish);
            }
            finish.run();
        }
        return Optional.empty();
    }

    /// Binding is the type check.
    private Chain checked(Chain chain) {
        chain.features(input.anyRow());
        return chain;
    }
}
