package dev.colonnade;

import dev.colonnade.spark.Sparks;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.RegisterExtension;

/// The local engine's tests, on Spark's threads. Stages, shuffles and results all travel as they do on a cluster.
///
/// It takes minutes, so it runs only when it is named: see CONTRIBUTING.md.
class SparkOperatorSuite {
    @RegisterExtension
    static final OnSpark SPARK = new OnSpark(Sparks::local);

    @Nested
    class Operators extends OperatorsTest {}

    @Nested
    class Shuffle extends ShuffleTest {}

    @Nested
    class GroupByKey extends GroupByKeyTest {}

    @Nested
    class Order extends OrderTest {}

    @Nested
    class Elements extends ElementsTest {}

    @Nested
    class Aggregates extends AggregatesTest {}

    @Nested
    class PartitionFunctions extends PartitionFunctionsTest {}

    @Nested
    class Checkpoint extends CheckpointTest {}

    @Nested
    class Relations extends RelationsTest {}

    @Nested
    class CustomBatchRdd extends CustomBatchRddTest {}

    @Nested
    class Explain extends ExplainTest {}

    @Nested
    class Saving extends SavingTest {}

    @Nested
    class CustomRdd extends CustomRddTest {}

    @Nested
    class Failures extends FailuresTest {}

    @Nested
    class Partitioning extends PartitioningTest {}

    @Nested
    class Table extends TableTest {}

    @Nested
    class Laziness extends LazinessTest {}

    @Nested
    class Widening extends WideningTest {}

    @Nested
    class CsvOptions extends CsvOptionsTest {}

    @Nested
    class Backends extends BackendsTest {}

    @Nested
    class BroadcastJoin extends BroadcastJoinTest {}

    @Nested
    class SharedValues extends SharedValuesTest {}

    @Nested
    class Sampling extends SamplingTest {}

    @Nested
    class MapBatches extends MapBatchesTest {}
}
