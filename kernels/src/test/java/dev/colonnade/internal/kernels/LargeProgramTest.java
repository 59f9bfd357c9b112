package dev.colonnade.internal.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.kernels.codegen.LoopCompiler;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.loop.Lowering;
import dev.colonnade.internal.kernels.loop.Passes;
import dev.colonnade.internal.kernels.loop.Write;
import dev.colonnade.internal.kernels.testing.Backend;
import dev.colonnade.internal.kernels.testing.Fixture;
import dev.colonnade.internal.kernels.testing.Steps;
import dev.colonnade.internal.shape.Rows;
import java.util.List;
import org.junit.jupiter.api.Test;

/// The search for the nearest of many centres, which takes several loops.
final class LargeProgramTest extends Fixture {
    private final List<Double> points = random.doubles(300).boxed().toList();
    private final Rows input = encode(points);

    private static int nearest(double point, double[] centres) {
        int best = 0;
        double least = Double.MAX_VALUE;
        for (int index = 0; index < centres.length; index++) {
            double distance = (point - centres[index]) * (point - centres[index]);
            if (distance < least) {
                least = distance;
                best = index;
            }
        }
        return best;
    }

    private Steps<Double, Integer> round() {
        double[] centres = random.doubles(120).toArray();
        return Steps.<Double>from().map(point -> nearest(point, centres));
    }

    private void agree(Steps<Double, ?> steps, Backend backend) {
        KernelContext context = backend.context(memory);
        assertSameRows(project(steps.lift(input.shape()), input.batch(), context), steps.call(points), backend);
        backend.assertRan(context, Backend.Route.LOOPS);
    }

    @Test
    void compilesOnceForAllRounds() {
        for (Backend backend : List.of(Backend.SCALAR, Backend.SIMD)) {
            agree(round(), backend);
            long compiled = LoopCompiler.compiledCount();
            agree(round(), backend);
            assertThat(LoopCompiler.compiledCount()).isEqualTo(compiled);
        }
    }

    @Test
    void fewValuesPassFromOneLoopToTheNext() {
        Expr index = round().lift(input.shape()).result().exprs().getFirst();
        var scan = new Loop.Scan(Exprs.FALSE, Exprs.TRUE, List.of(new Write.Store(index, DataType.INT, 0)));
        Passes passes = Lowering.toRows(scan, 1, 1);
        assertThat(passes.passes()).hasSizeGreaterThan(1);
        assertThat(passes.scratch())
                .hasSizeLessThanOrEqualTo(4 * passes.passes().size());
    }

    @Test
    void theArithmeticUnderACallRunsAsALoop() {
        agree(round().map(index -> "cluster " + index), Backend.SCALAR);
    }
}
