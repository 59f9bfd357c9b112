package dev.colonnade.internal.ml.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.io.Location;
import dev.colonnade.internal.io.output.Output;
import dev.colonnade.internal.io.output.Part;
import dev.colonnade.internal.ml.feature.Kind;
import dev.colonnade.internal.ml.step.ColumnTransform;
import dev.colonnade.internal.ml.step.EachColumn;
import dev.colonnade.internal.ml.step.Options;
import dev.colonnade.internal.ml.step.StepType;
import dev.colonnade.internal.ml.step.Transform;
import dev.colonnade.internal.table.term.QueryException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A pipeline as JSON. Its groups are laid out as in the spec, and each step has the components of its [Transform].
public final class ModelFile {
    private static final String FORMAT = "colonnade-features";
    private static final int VERSION = 1;

    /// @param <S> a step: [Fitted], or an object whose type is not known yet
    private record Model<S>(
            String format, int version, List<String> keep, List<Input> inputs, List<Group<S>> features) {}

    private record Input(String name, Kind type) {}

    private record Group<S>(List<String> columns, List<S> steps) {}

    private record Fitted(String op, @JsonUnwrapped Transform transform) {}

    private ModelFile() {}

    /// The file appears when it is complete.
    public static void save(Pipeline pipeline, String location, boolean replace) {
        try (Output output = Output.file(Location.local(location), replace)) {
            try (Part part = output.parts().create(0, "")) {
                Json.MAPPER
                        .writer()
                        .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                        .writeValue(part.stream(), model(pipeline));
                part.stream().write('\n');
                output.commit(List.of(part.commit()), "");
            } catch (IOException e) {
                throw new QueryException("The model cannot be written to " + location + ": " + e.getMessage());
            }
        }
    }

    private static Model<Fitted> model(Pipeline pipeline) {
        List<Input> inputs = pipeline.inputs().entrySet().stream()
                .map(input -> new Input(input.getKey(), input.getValue()))
                .toList();
        List<Group<Fitted>> groups = pipeline.chains().stream()
                .map(chain -> new Group<>(
                        chain.columns(),
                        chain.steps().stream()
                                .map(step -> new Fitted(Options.name(step.type()), step.transform()))
                                .toList()))
                .toList();
        return new Model<>(FORMAT, VERSION, pipeline.keep(), inputs, groups);
    }

    /// @param name what the JSON was read from, for messages
    public static Pipeline load(JsonNode json, String name) {
        if (!json.path("format").asText().equals(FORMAT)) {
            throw new QueryException(name + " is not a feature model"
                    + (json.has("features") && !json.has("inputs")
                            ? ". It looks like a spec, which has to be fitted first."
                            : "."));
        }
        if (json.path("version").asInt() > VERSION) {
            throw new QueryException(name + " has the format version " + json.path("version")
                    + ", and this Colonnade reads up to version " + VERSION + ". Use a newer one.");
        }
        try {
            Pipeline pipeline = pipeline(json);
            pipeline.features();
            return pipeline;
        } catch (JacksonException e) {
            throw damaged(name, e.getCause() instanceof RuntimeException cause ? cause.getMessage() : Json.reason(e));
        } catch (RuntimeException e) {
            throw damaged(name, e.getMessage());
        }
    }

    private static QueryException damaged(String name, @Nullable String reason) {
        return new QueryException(name + " is a damaged model. Restore it, or fit it again."
                + (reason == null ? "" : " (" + reason + ")"));
    }

    private static Pipeline pipeline(JsonNode json) throws JacksonException {
        Model<ObjectNode> model = Json.MAPPER.treeToValue(
                json, Json.MAPPER.getTypeFactory().constructParametricType(Model.class, ObjectNode.class));
        if (model.version() != VERSION) {
            throw new IllegalArgumentException("there is no version " + model.version());
        }
        SequencedMap<String, Kind> inputs = new LinkedHashMap<>();
        model.inputs().forEach(input -> inputs.put(input.name(), input.type()));
        List<Chain> chains = new ArrayList<>();
        for (Group<ObjectNode> group : model.features()) {
            var chain = new Chain(group.columns(), List.of());
            for (ObjectNode step : group.steps()) {
                String op = step.path("op").asText();
                StepType type = Stream.of(StepType.values())
                        .filter(known -> Options.name(known).equals(op))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException("there is no step " + ColumnNames.quote(op)));
                chain = chain.then(type, transform(type.fitted(), step.without("op")));
            }
            chains.add(chain);
        }
        return new Pipeline(List.copyOf(model.keep()), inputs, chains);
    }

    private static Transform transform(Class<?> fitted, JsonNode step) throws JacksonException {
        if (Transform.class.isAssignableFrom(fitted)) {
            return (Transform) Json.MAPPER.treeToValue(step, fitted);
        }
        List<ColumnTransform> columns = new ArrayList<>();
        for (JsonNode column : step.path("columns")) {
            columns.add((ColumnTransform) Json.MAPPER.treeToValue(column, fitted));
        }
        return new EachColumn(columns);
    }
}
