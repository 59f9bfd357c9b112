package dev.colonnade.cli.sql;

import dev.colonnade.Colonnade;
import dev.colonnade.ColonnadeException;
import dev.colonnade.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import net.sf.jsqlparser.statement.select.Select;

/// Turns a `SELECT` into a table.
public final class Sql {
    private final Colonnade context;
    private final Function<String, Table> reader;

    /// @param reader gives the table of a file, a folder or a glob
    public Sql(Colonnade context, Function<String, Table> reader) {
        this.context = context;
        this.reader = reader;
    }

    /// The table of a query's rows. Names and types are checked, and then only the subqueries run that
    /// stand for a value or follow `NOT IN`.
    ///
    /// @throws ColonnadeException if the query is wrong, or has SQL that is not supported
    public Table query(String text) {
        Map<String, Table> files = new HashMap<>();
        Select select = Parser.parse(text);
        Function<Pass, Table> translate =
                pass -> new Queries(context, path -> files.computeIfAbsent(path, reader), pass, Map.of()).table(select);
        var rehearsal = new Pass(true);
        Table checked = translate.apply(rehearsal);
        return rehearsal.hasPretended() ? translate.apply(new Pass(false)) : checked;
    }

    static ColonnadeException mistake(String message) {
        return new ColonnadeException(Identifiers.unmask(message), null);
    }

    static ColonnadeException unsupported(String feature) {
        return mistake(feature + " is not supported.");
    }
}
