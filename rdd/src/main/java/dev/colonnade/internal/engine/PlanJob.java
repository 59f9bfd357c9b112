package dev.colonnade.internal.engine;

import dev.colonnade.internal.action.Action;
import dev.colonnade.internal.action.WriteShuffle;
import dev.colonnade.internal.block.BlockId;
import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.cache.Cached;
import dev.colonnade.internal.operator.ReadShuffle;
import dev.colonnade.internal.plan.Exchange;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.Settings;
import dev.colonnade.internal.plan.SharedTotal;
import dev.colonnade.internal.plan.Tallies;
import dev.colonnade.internal.plan.Untyped;
import dev.colonnade.internal.report.JobTrace;
import dev.colonnade.internal.scheduler.Dependency;
import dev.colonnade.internal.scheduler.Job;
import dev.colonnade.internal.scheduler.Node;
import dev.colonnade.internal.scheduler.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A request, as the scheduler sees it.
final class PlanJob<R extends @Nullable Object> implements Job<Outcome<@Nullable Object>> {
    private static final Pattern LAST_WORD = Pattern.compile("(,| of| from)$");

    private final Request<R> request;
    private final Settings settings;
    private final StagePlanner planner = new StagePlanner(Exchange::claimToUseUp);
    private final JobTrace trace;
    private final Map<BlockSet, Integer> stageThatWrote = new HashMap<>();
    private int stages;

    PlanJob(Request<R> request, Settings settings, JobTrace trace) {
        this.trace = trace;
        this.request = request;
        this.settings = settings;
    }

    @Override
    public Node node() {
        return request.plan();
    }

    @Override
    public Stage<Outcome<@Nullable Object>> mapStage(Dependency.Shuffle shuffle) {
        var exchange = (Exchange) shuffle;
        planner.remember(exchange);
        stageThatWrote.put(exchange.output(), stages);
        return stage(exchange.parent(), new WriteShuffle(exchange.output(), exchange.shuffler()));
    }

    @Override
    public List<Stage<?>> laterStages(List<Dependency.Shuffle> toWrite) {
        var rehearsal = new PlanJob<>(request, settings, new JobTrace(""));
        List<Stage<?>> all = new ArrayList<>();
        toWrite.forEach(shuffle -> all.add(rehearsal.mapStage(shuffle)));
        rehearsal.nextRound(List.of()).ifPresent(round -> all.add(round.stage()));
        return all.stream().skip(1).toList();
    }

    private Stage<Outcome<@Nullable Object>> stage(PlanNode last, Action<?> action) {
        List<Vertex> vertices = planner.plan(last);
        trace.addStage(trace.isShown() ? title(vertices) : "", stagesReadBy(vertices));
        return new PlanStage<@Nullable Object>(stages++, last.partitions(), vertices, action, settings);
    }

    private List<Integer> stagesReadBy(List<Vertex> vertices) {
        Set<Integer> read = new LinkedHashSet<>();
        for (Vertex vertex : vertices) {
            for (Vertex.Edge edge : vertex.inputs()) {
                if (edge instanceof Vertex.Edge.Shuffled shuffled && stageThatWrote.containsKey(shuffled.blocks())) {
                    read.add(stageThatWrote.get(shuffled.blocks()));
                }
            }
        }
        return List.copyOf(read);
    }

    /// What the stage starts with. A cache says more than what lies behind it, which may not run.
    private static String title(List<Vertex> vertices) {
        Operator first = vertices.stream()
                .map(Vertex::operator)
                .filter(Cached.class::isInstance)
                .findFirst()
                .orElse(vertices.getFirst().operator());
        return first instanceof ReadShuffle
                ? "read a shuffle"
                : LAST_WORD.matcher(first.describe()).replaceFirst("");
    }

    @Override
    public Optional<Dependency.Shuffle> writerOf(BlockSet set) {
        return planner.exchange(set).map(exchange -> exchange);
    }

    @Override
    public void taskFinished(Outcome<@Nullable Object> outcome) {
        trace.add(outcome.trace());
        tally(outcome);
    }

    void tally(Outcome<@Nullable Object> outcome) {
        for (Tallies.Tally tally : outcome.tallies()) {
            BlockId block = tally.block();
            if (block == null ? !request.isPreview() : planner.kept(block.set()).markComputed(block.partition())) {
                SharedTotal.addAll(tally.parts());
            }
        }
    }

    @Override
    public Optional<Round<Outcome<@Nullable Object>>> nextRound(List<Outcome<@Nullable Object>> outcomes) {
        List<R> results = values(outcomes);
        List<Integer> left = request.partitions()
                .subList(results.size(), request.partitions().size());
        List<Integer> partitions =
                left.subList(0, (int) Math.min(left.size(), request.rounds().partitionsAfter(results)));
        return partitions.isEmpty()
                ? Optional.empty()
                : Optional.of(new Round<>(stage(request.plan(), request.rounds().actionAfter(results)), partitions));
    }

    List<R> values(List<Outcome<@Nullable Object>> outcomes) {
        List<@Nullable Object> values = new ArrayList<>();
        outcomes.forEach(outcome -> values.add(outcome.value()));
        return Untyped.cast(Collections.unmodifiableList(values));
    }
}
