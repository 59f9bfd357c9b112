package dev.colonnade.internal.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.expr.Bits;
import dev.colonnade.internal.kernels.dense.CoMoments;
import dev.colonnade.internal.kernels.dense.LinearMap;
import dev.colonnade.internal.kernels.testing.Backend;
import dev.colonnade.internal.kernels.testing.Fixture;
import dev.colonnade.internal.kernels.testing.NotForDevices;
import dev.colonnade.internal.kernels.tier.Tier;
import dev.colonnade.internal.memory.OffHeap;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// [CoMomentsReducer] and [Multiplier], against exact and plain arithmetic.
public class MatrixTest extends Fixture {
    private static final MathContext PRECISE = new MathContext(80);

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 3", "7, 127", "8, 128", "9, 129", "17, 700", "3, 16500"})
    void takesCoMomentsOfColumnsFarFromZero(int width, int rows) {
        Batch batch = batch(width, rows, (column, _) -> 1e6 * column + random.nextGaussian());

        for (Backend backend : backends(Backend.NATIVE)) {
            assertExact(coMoments(backend, List.of(batch)), batch, 1e-11);
            assertExact(coMoments(backend, split(batch, 64)), batch, 1e-9);
        }
    }

    @Test
    void firstRowsThatAreUnlikeTheRestCostFewDigits() {
        Batch batch = batch(2, 4096, (_, row) -> (row < 3 ? 1e12 : 0) + random.nextDouble());

        assertExact(coMoments(backend(Backend.SIMD), List.of(batch)), batch, 1e-12);
    }

    @Test
    void aConstantColumnHasItsValueAndNoSpread() {
        Batch batch = batch(2, 1000, (column, _) -> column == 0 ? 0.1 : random.nextDouble());

        CoMoments moments = coMoments(backend(Backend.SIMD), split(batch, 192));

        assertThat(moments.mean(0)).isEqualTo(0.1);
        assertThat(List.of(moments.product(0, 0), moments.product(0, 1))).containsOnly(0.0);
    }

    @Test
    void aNanSpoilsOnlyItsOwnColumn() {
        Batch batch = batch(3, 200, (column, row) -> column == 1 && row == 150 ? Double.NaN : row);

        CoMoments moments = coMoments(backend(Backend.SIMD), List.of(batch));

        assertThat(moments.product(0, 1)).isNaN();
        assertThat(moments.product(0, 2)).isCloseTo(666_650, within(1e-6));
    }

    @Test
    @NotForDevices
    void everyTierGivesTheSameBits() {
        Batch batch = batch(21, 1000, (_, _) -> random.nextGaussian());

        assertThat(coMoments(Backend.SIMD, List.of(batch)))
                .usingRecursiveComparison()
                .isEqualTo(coMoments(Backend.SCALAR, List.of(batch)));
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1", "3, 2, 7", "8, 8, 128", "5, 9, 135", "19, 17, 1000"})
    void aProductIsAChainOfFusedMultiplyAdds(int inputs, int outputs, int rows) {
        Batch batch = batch(inputs, rows, (_, _) -> random.nextGaussian());
        double[][] weights = Stream.generate(() -> random.doubles(inputs).toArray())
                .limit(outputs)
                .toArray(double[][]::new);
        double[] centre = random.doubles(inputs).toArray();

        for (Backend backend : backends(Backend.NATIVE)) {
            KernelContext context = backend.context(memory);
            Batch product = own(
                    own(new Multiplier(new LinearMap(centre, weights), context)).multiply(batch));

            assertRanOn(backend, context, rows);
            assertThat(product.width()).isEqualTo(outputs);
            for (int output = 0; output < outputs; output++) {
                for (int row = 0; row < rows; row++) {
                    double sum = 0;
                    for (int input = 0; input < inputs; input++) {
                        sum = Math.fma(weights[output][input], at(batch, input, row) - centre[input], sum);
                    }
                    assertClose(at(product, output, row), sum, isOnDevice() ? 1e-13 : 0, backend);
                }
            }
        }
    }

    private CoMoments coMoments(Backend backend, List<Batch> batches) {
        KernelContext context = backend.context(memory);
        try (var reducer = new CoMomentsReducer(batches.getFirst().width(), context)) {
            batches.forEach(reducer::add);
            CoMoments total = reducer.total();
            assertRanOn(backend, context, rowsIn(batches));
            return total;
        }
    }

    private void assertRanOn(Backend backend, KernelContext context, long rows) {
        Tier tier = backend.equals(Backend.SIMD) ? Tier.SIMD : Tier.SCALAR;
        assertThat(
                        isOnDevice()
                                ? context.placement().deviceRows()
                                : context.tiering().rows(tier))
                .as("rows on %s", backend)
                .isEqualTo(rows);
    }

    /// @param tolerance as a share of the largest that a sum of products could be
    private static void assertExact(CoMoments actual, Batch batch, double tolerance) {
        assertThat(actual.count()).isEqualTo(batch.rows());
        List<List<BigDecimal>> distances = new ArrayList<>();
        for (int column = 0; column < batch.width(); column++) {
            List<BigDecimal> values = exactValues(batch, column);
            BigDecimal mean = values.stream()
                    .reduce(BigDecimal.ZERO, BigDecimal::add)
                    .divide(BigDecimal.valueOf(batch.rows()), PRECISE);
            distances.add(values.stream().map(value -> value.subtract(mean)).toList());
            assertClose(
                    actual.mean(column),
                    mean.doubleValue(),
                    1e-12 * (1 + mean.abs().doubleValue()),
                    "mean");
            for (int other = 0; other <= column; other++) {
                double bound = Math.sqrt(actual.product(column, column) * actual.product(other, other));
                double expected = dot(distances.get(column), distances.get(other));
                assertClose(actual.product(other, column), expected, tolerance * bound, column + " by " + other);
            }
        }
    }

    private static List<BigDecimal> exactValues(Batch batch, int column) {
        return IntStream.range(0, batch.rows())
                .mapToObj(row -> new BigDecimal(at(batch, column, row)))
                .toList();
    }

    private static double dot(List<BigDecimal> left, List<BigDecimal> right) {
        return IntStream.range(0, left.size())
                .mapToObj(row -> left.get(row).multiply(right.get(row)))
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .doubleValue();
    }

    private Batch batch(int width, int rows, ToDoubleBiFunction<Integer, Integer> value) {
        return own(Batch.generate(rows, width, column -> {
            var values = FixedColumn.allocate(DataType.DOUBLE, rows, memory);
            for (int row = 0; row < rows; row++) {
                OffHeap.putDouble(values.values() + 8L * row, value.applyAsDouble(column, row));
            }
            return values;
        }));
    }

    private static double at(Batch batch, int column, int row) {
        return Bits.toDouble(batch.column(column).bits(row));
    }
}
