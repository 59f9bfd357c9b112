package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.and;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.schema.ColumnType.NumberList;
import dev.colonnade.internal.schema.ColumnType.Simple;
import dev.colonnade.internal.table.term.runtime.Lists;
import java.util.Locale;
import java.util.Objects;

/// The functions of lists. `length` is a [TextFunction].
enum ListFunction implements SqlFunction {
    LIST_EXTRACT;

    @Override
    public String parameters() {
        return "list, integer";
    }

    @Override
    public Typed bind(Arguments arguments) {
        if (!(arguments.get(0).type() instanceof NumberList(Simple type))) {
            throw arguments.mismatch();
        }
        Site site = arguments.strict();
        Expr box = site.call(
                Methods.of(Lists.class, "element"), arguments.get(0).typed().value(), arguments.integer(1));
        Expr present = site.call(Methods.of(Objects.class, "nonNull"), box);
        String unbox = Types.computedAs(type).name().toLowerCase(Locale.ROOT) + "Value";
        return new Typed(
                type,
                site.where(present).call(Methods.of(Number.class, unbox), box),
                and(arguments.present(), present));
    }
}
