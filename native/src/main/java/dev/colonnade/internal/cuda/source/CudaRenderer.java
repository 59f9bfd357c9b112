package dev.colonnade.internal.cuda.source;

import static java.util.stream.Collectors.joining;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.kernels.codegen.GraphRenderer;
import dev.colonnade.internal.kernels.codegen.Source;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.loop.Write;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/// Renders what a scan does with one row. `filter(x -> x < limit).sum()` becomes, besides constants and structures:
///
/// ```cpp
/// DEVICE Loaded load(const u64* inputs, u32 index) {
///     Loaded loaded;
///     loaded.input0 = valueAt<double>(inputs[0], index);
///     return loaded;
/// }
/// DEVICE Row evaluate(const Loaded& loaded, const u64* inputs, const u64* parameters, u32 index) {
///     Row row;
///     row.fault = fromBits<bool>(0x0ull);
///     double v1 = loaded.input0;
///     double v2 = fromBits<double>(parameters[0]);
///     bool v3 = java::Less(v1, v2);
///     row.keep = v3;
///     row.values[0] = toBits(v1);
///     return row;
/// }
/// #define FOR_EACH_WRITE(number, write, ...) \
///     { const int number = 0; const auto write = Reduce<double, Reduction::Sum>{...}; __VA_ARGS__ }
/// ```
final class CudaRenderer extends GraphRenderer {
    /// The registers that a thread spends on loads in flight: several times what keeps an H100's memory busy.
    private static final int BYTES_IN_FLIGHT = 128;

    private static final int MAX_ROWS_IN_FLIGHT = 8;

    /// Each row in flight has a copy of the row's code. A long row hides latency by itself, and is slow to compile.
    private static final int MAX_UNROLLED_NODES = 256;

    private final Loop.Scan scan;
    private final List<Expr> key;
    private final Map<Integer, DataType> lookups;
    private final List<Expr> nodes;
    private final List<Input> inputs;
    private final List<Expr> parameters;

    CudaRenderer(Loop.Scan scan, List<Expr> key, Map<Integer, DataType> lookups) {
        super(new Source());
        this.scan = scan;
        this.key = key;
        this.lookups = lookups;
        nodes = Graphs.ordered(
                Stream.concat(scan.exprs().stream(), key.stream()).toList());
        inputs = nodes.stream()
                .filter(Expr::readsInput)
                .flatMap(leaf -> inputsOf(leaf).stream())
                .distinct()
                .toList();
        parameters = nodes.stream().filter(node -> node.op() == Op.PARAMETER).toList();
    }

    /// What is read for each row, and then the table that it is a code into, if any.
    private List<Input> inputsOf(Expr leaf) {
        int position = leaf.index();
        DataType codes = lookups.get(position);
        return switch (leaf.op()) {
            case VALID -> List.of(new Input(Input.Kind.VALIDITY, position, DataType.BOOLEAN));
            case SEQUENCE -> List.of(new Input(Input.Kind.SEQUENCE, position, DataType.LONG));
            default ->
                codes != null
                        ? List.of(
                                new Input(Input.Kind.VALUES, position, codes),
                                new Input(Input.Kind.TABLE, position, leaf.storage()))
                        : List.of(new Input(Input.Kind.VALUES, position, leaf.storage()));
        };
    }

    RowCode render() {
        List<Input> loaded = inputs.stream()
                .filter(input -> input.kind() == Input.Kind.VALUES || input.kind() == Input.Kind.VALIDITY)
                .toList();
        renderSizes(loaded);
        renderLoad(loaded);
        renderEvaluate();
        renderWrites();
        return new RowCode(
                source.toString(), inputs, parameters.stream().map(Expr::bits).toList());
    }

    private void renderSizes(List<Input> loaded) {
        int rowBytes = loaded.stream()
                .mapToInt(input -> Math.max(Integer.BYTES, input.type().width()))
                .sum();
        int rows = Math.min(Math.ceilDiv(BYTES_IN_FLIGHT, Math.max(1, rowBytes)), MAX_UNROLLED_NODES / nodes.size());
        source.line("const int INPUT_WORDS = " + inputs.size() + ";")
                .line("const int PARAMETERS = " + parameters.size() + ";")
                .line("const int KEY_WORDS = " + key.size() + ";")
                .line("const int WRITES = " + scan.writes().size() + ";")
                .line("const int ROWS_IN_FLIGHT = " + Math.clamp(rows, 1, MAX_ROWS_IN_FLIGHT) + ";")
                .line("struct Row { bool fault; bool keep; Words<KEY_WORDS> key; Words<WRITES> values; };");
    }

    private void renderLoad(List<Input> loaded) {
        source.line(loaded.stream()
                .map(input -> (input.type() == DataType.BOOLEAN ? "u32" : CudaSyntax.type(input.type())) + " "
                        + field(input) + "; ")
                .collect(joining("", "struct Loaded { ", "};")));
        source.begin("DEVICE Loaded load(const u64* inputs, u32 index)").line("Loaded loaded;");
        loaded.forEach(input -> source.line("loaded." + field(input) + " = " + fetch(input, "index") + ";"));
        source.line("return loaded;").end();
    }

    private void renderEvaluate() {
        source.begin("DEVICE Row evaluate(const Loaded& loaded, const u64* inputs, const u64* parameters, u32 index)");
        source.line("Row row;");
        source.line("row.fault = " + value(scan.fault()) + ";");
        source.line("row.keep = " + value(scan.keep()) + ";");
        assignBits("row.values", scan.writes().stream().map(Write::value).toList());
        assignBits("row.key", key);
        source.line("return row;").end();
    }

    private void assignBits(String array, List<Expr> values) {
        for (int index = 0; index < values.size(); index++) {
            source.line(array + "[" + index + "] = toBits(" + value(values.get(index)) + ");");
        }
    }

    /// Writes differ in type, and NVRTC takes a generic lambda for host code, so a macro repeats a block for each.
    private void renderWrites() {
        var macro = new StringJoiner(" \\\n    ").add("#define FOR_EACH_WRITE(number, write, ...)");
        for (int index = 0; index < scan.writes().size(); index++) {
            String write = CudaSyntax.write(scan.writes().get(index));
            macro.add("{ const int number = " + index + "; const auto write = " + write + "; __VA_ARGS__ }");
        }
        source.line(macro.toString());
    }

    @Override
    protected String define(Expr node, String variable) {
        if (node.op() == Op.CONSTANT) {
            return CudaSyntax.fromBits(node.type(), CudaSyntax.bits(node.bits()));
        }
        source.line(CudaSyntax.type(node.type()) + " " + variable + " = " + compute(node) + ";");
        return variable;
    }

    private String compute(Expr node) {
        return switch (node.op()) {
            case PARAMETER -> CudaSyntax.fromBits(node.type(), "parameters[" + parameters.indexOf(node) + "]");
            case SEQUENCE -> word(inputsOf(node).getFirst()) + " + index";
            case COLUMN, VALID -> read(inputsOf(node));
            default ->
                CudaSyntax.operation(
                        node, node.operands().stream().map(this::value).toList());
        };
    }

    private String read(List<Input> path) {
        Input last = path.getLast();
        String loaded = "loaded." + field(path.getFirst());
        boolean isLookup = last.kind() == Input.Kind.TABLE;
        String fetched = isLookup ? fetch(last, loaded) : loaded;
        return last.type() == DataType.BOOLEAN
                ? "bitOf(" + fetched + ", " + (isLookup ? loaded : "index") + ")"
                : fetched;
    }

    /// Loads a value, or the word of a bitmap that has it.
    private String fetch(Input input, String index) {
        String bitmap = input.kind() == Input.Kind.VALIDITY ? "validityAt" : "wordAt";
        String function = input.type() == DataType.BOOLEAN ? bitmap : "valueAt<" + CudaSyntax.type(input.type()) + ">";
        return function + "(" + word(input) + ", " + index + ")";
    }

    private String word(Input input) {
        return "inputs[" + inputs.indexOf(input) + "]";
    }

    private String field(Input input) {
        return "input" + inputs.indexOf(input);
    }
}
