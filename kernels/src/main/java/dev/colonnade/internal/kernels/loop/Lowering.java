package dev.colonnade.internal.kernels.loop;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/// Cuts a loop into [Passes]. Most loops stay whole, and there are two reasons to cut one:
///
/// - An operation cannot run in lanes. `sum(log(x) * y)` becomes `t = log(x)` row by row, then `sum(t * y)` in lanes.
/// - It is too long. HotSpot leaves a huge method in its interpreter, and gives up on inlining vector calls sooner.
public final class Lowering {
    private static final int MAX_ROW_OPERATIONS = 256;
    private static final int MAX_LANE_OPERATIONS = 48;
    private static final int MAX_WRITES = 12;

    private final int firstColumn;
    private final int firstTarget;
    private final List<Passes.Pass> passes = new ArrayList<>();
    private final List<DataType> scratch = new ArrayList<>();

    private Lowering(int firstColumn, int firstTarget) {
        this.firstColumn = firstColumn;
        this.firstTarget = firstTarget;
    }

    /// @param columns how many input columns the loop's batches have
    /// @param targets how many targets its caller gives
    public static Passes toRows(Loop loop, int columns, int targets) {
        var lowering = new Lowering(columns, targets);
        lowering.add(loop, false);
        return new Passes(lowering.passes, lowering.scratch);
    }

    /// Like [#toRows], but with as much as possible in `lanes`, which may be nothing.
    public static Passes toLanes(Loop loop, int columns, int targets, Lanes lanes) {
        var lowering = new Lowering(columns, targets);
        switch (loop) {
            case Loop.Scan scan -> lowering.addInLanes(scan, lanes);
            case Loop.Fold fold ->
                lowering.add(fold.keep().isKnown() ? fold : lowering.withSlotsFromLanes(fold, lanes), false);
        }
        return new Passes(lowering.passes, lowering.scratch);
    }

    /// Two lanes may share an accumulator, so updates go row by row. Which one a row takes, if any, can be found in
    /// lanes.
    private Loop withSlotsFromLanes(Loop.Fold fold, Lanes lanes) {
        Expr slot = Exprs.column(firstColumn + scratch.size(), DataType.INT);
        Write store = storeInScratch(Exprs.select(fold.keep(), fold.slot(), Exprs.of(-1)));
        addInLanes(new Loop.Scan(Exprs.FALSE, Exprs.TRUE, List.of(store)), lanes);
        return new Loop.Fold(
                fold.fault(), Exprs.apply(Op.LESS_OR_EQUAL, Exprs.of(0), slot), slot, fold.stateFault(), fold.next());
    }

    private Write storeInScratch(Expr value) {
        scratch.add(value.type().storage());
        return new Write.Store(value, value.type().storage(), firstTarget + scratch.size() - 1);
    }

    private void addInLanes(Loop.Scan whole, Lanes lanes) {
        Loop.Scan scan = whole.map(Divisions.byShifts());
        // Lanes would only copy these from a scratch column.
        Map<Boolean, List<Write>> byRow = scan.writes().stream()
                .collect(Collectors.partitioningBy(
                        write -> write instanceof Write.Store && !lanes.supports(write.value())));
        add(new Loop.Scan(Exprs.FALSE, Exprs.TRUE, requireNonNull(byRow.get(true))), false);
        var rest = new Loop.Scan(scan.fault(), scan.keep(), requireNonNull(byRow.get(false)));
        add(hoist(rest, node -> !lanes.supports(node), false), true);
    }

    private void add(Loop loop, boolean inLanes) {
        int limit = inLanes ? MAX_LANE_OPERATIONS : MAX_ROW_OPERATIONS;
        for (List<Expr> operations = hoistable(loop); operations.size() > limit; operations = hoistable(loop)) {
            loop = hoist(loop, new HashSet<>(operations.subList(0, limit))::contains, inLanes);
        }
        if (!(loop instanceof Loop.Scan scan)) {
            passes.add(new Passes.Pass(loop, false));
            return;
        }
        Expr fault = scan.fault();
        for (int first = 0; first < scan.writes().size() || !fault.isFalse(); first += MAX_WRITES) {
            List<Write> writes =
                    scan.writes().stream().skip(first).limit(MAX_WRITES).toList();
            passes.add(new Passes.Pass(new Loop.Scan(fault, scan.keep(), writes), inLanes));
            fault = Exprs.FALSE;
        }
    }

    /// The operations that do not depend on an accumulator, operands first.
    private static List<Expr> hoistable(Loop loop) {
        Set<Expr> stateful = new HashSet<>();
        List<Expr> operations = new ArrayList<>();
        for (Expr node : Schedule.of(loop.exprs())) {
            if (node.operands().stream().anyMatch(operand -> operand.op() == Op.STATE || stateful.contains(operand))) {
                stateful.add(node);
            } else {
                operations.add(node);
            }
        }
        return operations;
    }

    /// Adds passes that compute the accepted nodes into scratch columns, and returns the loop that reads those.
    private Loop hoist(Loop loop, Predicate<Expr> accept, boolean inLanes) {
        var hoisting = new Hoisting(accept, firstColumn + scratch.size());
        Loop rest = loop.map(hoisting::rewrite);
        List<Write> stores =
                hoisting.hoisted().stream().map(this::storeInScratch).toList();
        add(new Loop.Scan(Exprs.FALSE, Exprs.TRUE, stores), inLanes);
        return rest;
    }
}
