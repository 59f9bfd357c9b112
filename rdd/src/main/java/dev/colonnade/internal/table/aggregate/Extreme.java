package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.kernels.loop.Reduction;
import dev.colonnade.internal.table.term.Typed;
import java.util.List;

/// The least or the greatest value of fixed width, as its [Forms#word].
record Extreme(Argument argument, Reduction reduction) implements State.Numbers {
    Recipe recipe() {
        return new Recipe(
                argument.type(),
                false,
                List.of(this),
                (states, _) -> new Recipe.Result(
                        Forms.ofWord(State.Numbers.unpack(states.getFirst()).getFirst(), argument.type())));
    }

    @Override
    public List<Argument> arguments() {
        return List.of(argument);
    }

    @Override
    public List<Type> types() {
        return List.of(Forms.wordType(argument.type()));
    }

    @Override
    public List<Expr> numbersOf(Argument.Row row) {
        Typed value = row.get(argument);
        Expr word = Forms.word(value.value());
        return List.of(Exprs.select(value.present(), word, reduction.identity(word.type())));
    }

    @Override
    public List<Expr> merge(List<Expr> left, List<Expr> right) {
        return List.of(Exprs.apply(reduction.op(), left.getFirst(), right.getFirst()));
    }
}
