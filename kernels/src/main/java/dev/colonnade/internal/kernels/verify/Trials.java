package dev.colonnade.internal.kernels.verify;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.expr.Bits;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.MathFunction;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Projector;
import dev.colonnade.internal.kernels.Reducer;
import dev.colonnade.internal.kernels.group.Aggregator;
import dev.colonnade.internal.kernels.group.Combiner;
import dev.colonnade.internal.kernels.partition.BucketSorter;
import dev.colonnade.internal.kernels.partition.Buckets;
import dev.colonnade.internal.kernels.partition.KeyHash;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A projection, a reduction, a grouping, a math function and a partitioning, all made from one seed.
///
/// A GPU reorders sums and has a math library of its own, and a last bit that differs could flip a comparison further
/// on. So sums are of numbers that add exactly, and math functions are tried by themselves.
final class Trials implements Resource {
    private static final int GRAPH_NODES = 40;
    private static final int RESULTS = 6;

    /// The loosest bound that NVIDIA states for a [MathFunction] is 2, and Java's is 2.5.
    private static final int MATH_ULPS = 5;

    private static final List<Op> EXACT_OPERATIONS =
            RandomGraph.OPERATIONS.stream().filter(op -> op != Op.MATH).toList();

    static final List<MathFunction> MATH_FUNCTIONS = List.of(MathFunction.values());

    private final int seed;
    private final Random random;
    private final RandomGraph graph;
    private final Scope scope = new Scope();
    private final List<Batch> input = new ArrayList<>();

    private record Totals(long sum, double exactSum, float least, int bits) {
        Totals plus(Totals other) {
            return new Totals(
                    sum + other.sum, exactSum + other.exactSum, Math.min(least, other.least), bits ^ other.bits);
        }
    }

    private interface Plus extends BinaryOperator<Totals>, Serializable {}

    Trials(int seed, MemoryBudget memory) {
        this.seed = seed;
        this.random = new Random(seed);
        this.graph = new RandomGraph(EXACT_OPERATIONS, RandomGraph.NUMBERS, GRAPH_NODES, random);
        for (int rows : List.of(random.nextInt(1, 300), Batch.MAX_ROWS, random.nextInt(1, Batch.MAX_ROWS))) {
            input.add(scope.add(RandomGraph.input(rows, true, random, memory)));
        }
    }

    List<Trial> all() {
        return List.of(projection(), reduction(), grouping(), math(), partitioning());
    }

    private Trial projection() {
        List<Value> fields = Stream.generate(() -> Awkward.oneOf(RandomGraph.COLUMNS, random))
                .limit(RESULTS)
                .<Value>map(type -> new Value.Scalar(type, Object.class, graph.storable(type), graph.condition()))
                .toList();
        return new Trial("projection", projecting(program(struct(Record.class, fields))), 0);
    }

    private Trial math() {
        MathFunction function = MATH_FUNCTIONS.get(seed % MATH_FUNCTIONS.size());
        Expr[] operands = Stream.generate(() -> graph.pick(Type.DOUBLE))
                .limit(function.arity())
                .toArray(Expr[]::new);
        return new Trial(
                "Math." + function.methodName(),
                projecting(program(Value.of(Exprs.math(function, operands)))),
                MATH_ULPS);
    }

    private Function<KernelContext, List<List<@Nullable Object>>> projecting(Program program) {
        return context -> {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            try (var projector = new Projector(program, context)) {
                input.forEach(batch -> projector.projectInto(batch, results -> addRows(results, rows)));
            }
            return rows;
        };
    }

    private Trial reduction() {
        Program program = program(totals());
        Combiner plus = plus(program.result());
        return new Trial(
                "reduction",
                context -> {
                    try (var reducer = new Reducer(program, plus.terms(program.result()), context)) {
                        input.forEach(reducer::add);
                        return List.of(Collections.singletonList(plus.toObject(reducer.finish())));
                    }
                },
                0);
    }

    /// From a handful of groups to one for nearly every row.
    private Trial grouping() {
        Expr mask = Exprs.of(Awkward.oneOf(List.of(3L, 255L, 0xFFFFL, -1L), random));
        Value first = Value.of(Exprs.and(graph.pick(Type.LONG), mask));
        Value second = new Value.Scalar(DataType.BOOLEAN, Boolean.class, graph.pick(Type.BOOLEAN), graph.condition());
        Value totals = totals();
        Program program = program(struct(Record.class, List.of(struct(Record.class, List.of(first, second)), totals)));
        return new Trial(
                "grouping",
                context -> {
                    List<List<@Nullable Object>> rows = new ArrayList<>();
                    try (var aggregator = new Aggregator(program, RandomGraph.COLUMNS.size(), plus(totals), context)) {
                        input.forEach(aggregator::add);
                        try (BatchReader groups = aggregator.drain()) {
                            groups.forEach(batch -> addRows(batch, rows));
                        }
                    }
                    rows.sort(Comparator.comparing(row -> row.subList(0, 2).toString()));
                    return rows;
                },
                0);
    }

    private Trial partitioning() {
        Buckets buckets = Buckets.of(random.nextInt(1, 500));
        Expr key = graph.pick(Type.LONG);
        Program hashing = program(struct(Record.class, List.of(Value.of(KeyHash.of(Value.of(key))), Value.of(key))));
        return new Trial(
                "partitioning",
                context -> {
                    List<List<@Nullable Object>> rows = new ArrayList<>();
                    try (var hasher = new Projector(hashing, context);
                            var sorter =
                                    new BucketSorter(hashing.result().shape().columnTypes(), 0, buckets, context)) {
                        input.forEach(batch -> hasher.projectInto(
                                batch, hashed -> sorter.add(hashed, (FixedColumn) hashed.column(0))));
                        BucketSorter.Run run = sorter.takeRun();
                        try (Batch sorted = run.rows()) {
                            addRows(sorted, rows);
                        }
                        IntStream.of(run.offsets()).forEach(offset -> rows.add(Collections.singletonList(offset)));
                    }
                    return rows;
                },
                0);
    }

    private Value totals() {
        Expr small = Exprs.convert(graph.storable(DataType.SHORT), Type.DOUBLE);
        return struct(
                Totals.class,
                Stream.of(graph.pick(Type.LONG), small, graph.pick(Type.FLOAT), graph.pick(Type.INT))
                        .<Value>map(Value::of)
                        .toList());
    }

    private static Combiner plus(Value totals) {
        return (Combiner) Combiner.lift((Plus) Totals::plus, totals.shape());
    }

    private static Value struct(Class<?> type, List<Value> fields) {
        return new Value.Struct(type, fields, Exprs.TRUE);
    }

    private Program program(Value result) {
        return new Program(graph.condition(), List.of(), result);
    }

    private static void addRows(Batch batch, List<List<@Nullable Object>> rows) {
        for (int row = 0; row < batch.rows(); row++) {
            List<@Nullable Object> values = new ArrayList<>();
            for (Column column : batch.columns()) {
                values.add(
                        column.isNull(row)
                                ? null
                                : Bits.box(Type.of(column.type()).storage(), column.bits(row)));
            }
            rows.add(values);
        }
    }

    @Override
    public void close() {
        scope.close();
    }
}
