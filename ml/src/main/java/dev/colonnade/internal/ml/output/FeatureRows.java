package dev.colonnade.internal.ml.output;

import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.InputRows;
import dev.colonnade.internal.ml.feature.RowContext;
import dev.colonnade.internal.ml.model.Pipeline;
import dev.colonnade.internal.ml.model.Selection;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.Lowered;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A pipeline's results as they are computed: `kept` columns, and then those of each block.
public record FeatureRows(Pipeline pipeline, Lowered rows, int kept, List<Block> blocks) {
    /// @param widens whether they are going to be made [#dense]
    /// @param notes counts the imputed and unseen values of the rows that are computed, if anything is to
    static FeatureRows of(
            Pipeline pipeline, Selection selection, Lowered selected, boolean widens, @Nullable NoteCounts notes) {
        var input = new InputRows(selected, pipeline.inputs(), selection.numbered());
        RowContext anyRow = input.anyRow();
        List<Feature> features = pipeline.features(anyRow);
        List<String> kept = selection.kept();
        List<Field> fields = new ArrayList<>(kept.stream()
                .map(name -> selected.fields().stream()
                        .filter(field -> field.name().equals(name))
                        .findFirst()
                        .orElseThrow())
                .toList());
        features.forEach(feature -> Block.columnsOf(feature).forEach(column -> fields.add(column.field("feature"))));
        List<Block> blocks = features.stream().map(Block::of).toList();
        int width = widens ? Math.max(fields.size(), Block.width(blocks)) : fields.size();
        boolean counts = notes != null;
        PlanNode plan = input.compute("compute the features", width, (row, stored) -> {
            List<Value> columns = new ArrayList<>(kept.stream().map(stored).toList());
            pipeline.features(row)
                    .forEach(feature -> Block.columnsOf(feature).forEach(column -> columns.add(column.stored())));
            if (counts) {
                row.notes().values().forEach(condition -> columns.add(Value.of(condition)));
            }
            return columns;
        });
        if (notes != null) {
            plan = plan.then(notes.counting(List.copyOf(anyRow.notes().keySet())), false);
        }
        return new FeatureRows(pipeline, new Lowered(plan, fields), kept.size(), blocks);
    }

    /// How many features there are.
    public int width() {
        return Block.width(blocks);
    }

    /// The kept columns, and one for each feature.
    public Lowered dense() {
        Feature.requireNarrow(width());
        Iterator<String> names = pipeline.featureNames().iterator();
        List<Field> fields = new ArrayList<>(rows.fields().subList(0, kept));
        int column = kept;
        for (Block block : blocks) {
            Field last = rows.fields().get(column + block.columns() - 1);
            IntStream.range(0, block.width()).forEach(_ -> fields.add(last.named(names.next())));
            column += block.columns();
        }
        boolean isDense = blocks.stream().noneMatch(Block::isSparse);
        return new Lowered(isDense ? rows.plan() : rows.plan().then(new Expand(kept, blocks, fields), false), fields);
    }
}
