package dev.colonnade.internal.table.aggregate;

import static dev.colonnade.internal.expr.Exprs.apply;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Guard;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.table.term.Typed;
import dev.colonnade.internal.table.term.Types;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/// The sum of integers, decimals or booleans.
///
/// A value is cut into signed *limbs* of 32 bits, the lowest first, and each limb is summed in a long of its own. So
/// rows add up in any order without a check, and the carries are settled at the end.
record ExactSum(Argument argument) implements Sum {
    /// Up to this scale, 18 digits leave room for any realistic amount of money.
    private static final int MAX_NARROW_SCALE = 2;

    private static final int DIGITS_IN_A_LIMB = 9;
    private static final Expr LIMB_BITS = Exprs.of(Integer.SIZE);

    private int limbs() {
        return switch (argument.type()) {
            case ColumnType.Decimal decimal ->
                decimal.isWide() ? WideDecimals.LIMBS : Math.ceilDiv(decimal.precision(), DIGITS_IN_A_LIMB);
            default -> argument.type() == ColumnType.Simple.BIGINT ? 2 : 1;
        };
    }

    @Override
    public List<Type> types() {
        return Collections.nCopies(limbs(), Type.LONG);
    }

    @Override
    public List<Expr> numbersOf(Argument.Row row) {
        Typed typed = row.get(argument);
        if (Types.isWide(argument.type())) {
            return IntStream.range(0, limbs())
                    .mapToObj(limb -> WideDecimals.LIMB.call(typed.present(), typed.value(), Exprs.of(limb)))
                    .map(limb -> Exprs.select(typed.present(), limb, Exprs.of(0L)))
                    .toList();
        }
        Expr value = Exprs.select(typed.present(), Exprs.convert(typed.value(), Type.LONG), Exprs.of(0L));
        return limbs() == 1 ? List.of(value) : List.of(lowLimb(value), highLimb(value));
    }

    private static Expr lowLimb(Expr value) {
        return apply(Op.SHIFT_RIGHT, apply(Op.SHIFT_LEFT, value, LIMB_BITS), LIMB_BITS);
    }

    /// Rounded to the nearest, to make up for the low limb's sign.
    private static Expr highLimb(Expr value) {
        Expr doubled = apply(Op.SHIFT_RIGHT, value, Exprs.of(Integer.SIZE - 1));
        return apply(Op.SHIFT_RIGHT, apply(Op.ADD, doubled, Exprs.of(1L)), Exprs.of(1));
    }

    /// It takes billions of rows to fill a limb's long.
    @Override
    public List<Guard> guards(List<Expr> left, List<Expr> right) {
        List<Expr> sums = merge(left, right);
        Expr signs = IntStream.range(0, limbs())
                .mapToObj(limb -> apply(
                        Op.AND,
                        apply(Op.XOR, left.get(limb), sums.get(limb)),
                        apply(Op.XOR, right.get(limb), sums.get(limb))))
                .reduce(Exprs.of(0L), (all, next) -> apply(Op.OR, all, next));
        return List.of(overflow(apply(Op.LESS, signs, Exprs.of(0L)), type()));
    }

    private Guard overflow(Expr fails, ColumnType type) {
        String problem = "The sum of " + argument.field().name() + " does not fit in " + type + ". Cast it to ";
        if (Types.isWide(type)) {
            return Recipe.failure(fails, problem + "DOUBLE first.");
        }
        String message = problem + wideType() + " or DOUBLE first.";
        return new Guard(fails, List.of(), _ -> new SumTooNarrowException(message), List.of());
    }

    private ColumnType wideType() {
        return new ColumnType.Decimal(ColumnType.Decimal.MAX_PRECISION, scale());
    }

    private int scale() {
        return Types.scale(argument.type());
    }

    @Override
    public ColumnType type() {
        if (!(argument.type() instanceof ColumnType.Decimal decimal)) {
            return ColumnType.Simple.BIGINT;
        }
        return decimal.isWide() || scale() > MAX_NARROW_SCALE
                ? wideType()
                : new ColumnType.Decimal(ColumnType.Decimal.MAX_NARROW_PRECISION, scale());
    }

    @Override
    public Expr total(List<Expr> limbs, List<Guard> guards) {
        if (Types.isWide(type())) {
            return checkedWideTotal(limbs, guards);
        }
        Expr high = carried(limbs);
        Expr total = apply(Op.OR, apply(Op.SHIFT_LEFT, high, LIMB_BITS), lowBits(limbs));
        Expr fits = apply(Op.EQUAL, high, lowLimb(high));
        if (type() instanceof ColumnType.Decimal decimal) {
            long limit = Math.powExact(10L, decimal.precision());
            fits = Exprs.and(
                    fits, Exprs.and(apply(Op.LESS, Exprs.of(-limit), total), apply(Op.LESS, total, Exprs.of(limit))));
        }
        guards.add(overflow(Exprs.not(fits), type()));
        return total;
    }

    @Override
    public Recipe wideRecipe() {
        return new Recipe(
                wideType(),
                false,
                List.of(this),
                (states, guards) ->
                        new Recipe.Result(checkedWideTotal(State.Numbers.unpack(states.getFirst()), guards)));
    }

    private Expr checkedWideTotal(List<Expr> limbs, List<Guard> guards) {
        Expr total = wideTotal(limbs);
        guards.add(overflow(WideDecimals.IS_TOO_LONG.call(Exprs.TRUE, total), wideType()));
        return total;
    }

    /// The total without its [#lowBits], for up to two limbs.
    private static Expr carried(List<Expr> limbs) {
        return apply(Op.ADD, limb(limbs, 1), apply(Op.SHIFT_RIGHT, limbs.getFirst(), LIMB_BITS));
    }

    private static Expr lowBits(List<Expr> limbs) {
        return apply(Op.AND, limbs.getFirst(), Exprs.of(0xFFFF_FFFFL));
    }

    private static Expr limb(List<Expr> limbs, int index) {
        return index < limbs.size() ? limbs.get(index) : Exprs.of(0L);
    }

    private Expr wideTotal(List<Expr> limbs) {
        return WideDecimals.OF_LIMBS.call(
                Exprs.TRUE, limb(limbs, 0), limb(limbs, 1), limb(limbs, 2), limb(limbs, 3), Exprs.of(scale()));
    }

    @Override
    public Expr roughTotal(List<Expr> limbs) {
        if (Types.isWide(argument.type())) {
            return Forms.toDouble(new Typed(type(), wideTotal(limbs), Exprs.TRUE));
        }
        Expr high = apply(Op.MULTIPLY, Exprs.convert(carried(limbs), Type.DOUBLE), Exprs.of(0x1p32));
        Expr unscaled = apply(Op.ADD, high, Exprs.convert(lowBits(limbs), Type.DOUBLE));
        return apply(Op.DIVIDE, unscaled, Exprs.of(Math.pow(10, scale())));
    }
}
