package dev.colonnade.internal.lift;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.lift.Symbol.Conflict;
import dev.colonnade.internal.lift.Symbol.Known;
import dev.colonnade.internal.lift.Symbol.Primitive;
import dev.colonnade.internal.lift.Symbol.Scalar;
import dev.colonnade.internal.lift.Symbol.Struct;
import java.util.ArrayList;
import java.util.List;

/// The meeting of two paths, which no row takes both of. It makes one symbol of the two that they bring.
final class Join {
    private final Execution run;
    private final Condition first;
    private final Condition either;

    Join(Execution run, Condition first, Condition second) {
        this.run = run;
        this.first = first;
        this.either = run.conditions.or(first, second);
    }

    /// The meeting of the rows for which `test` holds with all the others.
    static Join when(Execution run, Expr test) {
        Condition holds = run.logic.condition(test);
        return new Join(run, holds, run.conditions.not(holds));
    }

    /// `options[index]`, for an index in range.
    static Symbol select(Execution run, Expr index, List<Symbol> options) {
        var tree = new SelectTree(index);
        if (tree.leaves().stream().allMatch(leaf -> leaf.op() == Op.CONSTANT)) {
            return tree.map(run, leaf -> options.get(Math.clamp(leaf.bits(), 0, options.size() - 1)));
        }
        Symbol last = options.getLast();
        Symbol result = last;
        for (int position = options.size() - 2; position >= 0; position--) {
            Symbol option = options.get(position);
            if (!(option instanceof Primitive a
                    && last instanceof Primitive b
                    && a.expr().sameAs(b.expr()))) {
                result = when(run, Exprs.with(index, Op.EQUAL, position)).of(option, result);
            }
        }
        return Symbols.usable(result);
    }

    Condition path() {
        return either;
    }

    @SuppressWarnings("ReferenceEquality") // A symbol that neither path replaced.
    Symbol of(Symbol a, Symbol b) {
        if (a == b || a instanceof Conflict || either == first) {
            return a;
        }
        if (b instanceof Conflict || first == Condition.NEVER) {
            return b;
        }
        if (a instanceof Primitive || b instanceof Primitive) {
            return a instanceof Primitive x && b instanceof Primitive y ? primitives(x, y) : reusedVariable();
        }
        if (a instanceof Known x && b instanceof Known y && x.object() == y.object()) {
            return a;
        }
        run.step();
        return references(dissolved(a), dissolved(b));
    }

    private Symbol primitives(Primitive a, Primitive b) {
        if (a.expr().sameAs(b.expr())) {
            return new Primitive(a.expr());
        }
        if (a.isZeroOrOne() && b.isZeroOrOne()) {
            return new Primitive(exprs(a.truth(), b.truth()));
        }
        return a.number().type() == b.number().type() ? new Primitive(exprs(a.number(), b.number())) : reusedVariable();
    }

    private static Conflict reusedVariable() {
        return new Conflict("uses one variable for values of different types");
    }

    private Symbol dissolved(Symbol symbol) {
        return symbol instanceof Known known ? run.captures.storable(known) : symbol;
    }

    private Symbol references(Symbol a, Symbol b) {
        if (!hasColumns(a) || !hasColumns(b)) {
            return conflict(a, b);
        }
        Expr present = exprs(a.present(), b.present());
        if (Symbols.isNull(a) || Symbols.isNull(b)) {
            return Symbols.withPresent(Symbols.isNull(a) ? b : a, present);
        }
        if (a.javaClass() != b.javaClass()) {
            return conflict(a, b);
        }
        if (a instanceof Scalar x && b instanceof Scalar y && x.type() == y.type()) {
            return new Scalar(x.type(), x.javaClass(), exprs(x.expr(), y.expr()), present);
        }
        List<Symbol> left = fields(a);
        List<Symbol> right = fields(b);
        List<Symbol> fields = new ArrayList<>();
        for (int index = 0; index < left.size(); index++) {
            fields.add(of(left.get(index), right.get(index)));
        }
        return new Struct(a.javaClass(), fields, present);
    }

    private static boolean hasColumns(Symbol symbol) {
        return symbol instanceof Scalar || symbol instanceof Struct;
    }

    private static List<Symbol> fields(Symbol symbol) {
        return (symbol instanceof Struct struct ? struct : Moment.of(symbol).wide()).fields();
    }

    private static Conflict conflict(Symbol a, Symbol b) {
        return new Conflict("chooses between " + describe(b) + " and " + describe(a) + ", which cannot share columns");
    }

    private static String describe(Symbol symbol) {
        return Symbols.isNull(symbol) ? "null" : symbol.javaClass().getSimpleName();
    }

    private Expr exprs(Expr a, Expr b) {
        if (a.sameAs(b)) {
            return a;
        }
        if (a.type() == Type.BOOLEAN) {
            return run.expr(run.conditions.choose(first, run.logic.condition(a), run.logic.condition(b)), either);
        }
        return Exprs.select(run.expr(first, either), a, b);
    }
}
