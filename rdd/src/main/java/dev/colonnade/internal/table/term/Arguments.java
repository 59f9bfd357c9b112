package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.schema.ColumnType.Simple.BIGINT;
import static dev.colonnade.internal.schema.ColumnType.Simple.BOOLEAN;
import static dev.colonnade.internal.schema.ColumnType.Simple.DOUBLE;
import static dev.colonnade.internal.schema.ColumnType.Simple.TIMESTAMP;
import static dev.colonnade.internal.schema.ColumnType.Simple.VARCHAR;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.schema.ColumnType;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/// A call's arguments, each given as the kind of value that the function asks for, or else refused.
record Arguments(Term.Call call, List<Operand> operands, Site site) {
    int size() {
        return operands.size();
    }

    Operand get(int index) {
        return operands.get(index);
    }

    Typed as(int index, ColumnType type) {
        if (!get(index).convertsTo(type) || (get(index).type() == BOOLEAN && type != BOOLEAN)) {
            throw mismatch();
        }
        return get(index).as(type);
    }

    Expr text(int index) {
        return as(index, VARCHAR).value();
    }

    Expr integer(int index) {
        return as(index, BIGINT).value();
    }

    Expr real(int index) {
        return as(index, DOUBLE).value();
    }

    /// A number of any type.
    Typed number(int index) {
        return Types.isNumber(get(index).type()) && !get(index).isNull()
                ? get(index).typed()
                : nullAs(index, BIGINT);
    }

    /// A date, or a timestamp of any type.
    Typed time(int index) {
        return Types.isTime(get(index).type()) ? get(index).typed() : as(index, TIMESTAMP);
    }

    private Typed nullAs(int index, ColumnType type) {
        if (!get(index).isNull()) {
            throw mismatch();
        }
        return Typed.absent(type);
    }

    /// An argument that must be the same in every row.
    Expr known(int index, ColumnType type) {
        Typed value = as(index, type);
        if (!value.value().isKnown() || !value.present().isTrue()) {
            throw mistake("argument " + (index + 1) + " must be a constant, and not NULL");
        }
        return value.value();
    }

    String knownText(int index) {
        return (String) requireNonNull(known(index, VARCHAR).object());
    }

    /// A known argument, compiled into the object that rows use.
    <T> T compiled(int index, Function<String, T> compiler) {
        String text = knownText(index);
        try {
            return compiler.apply(text);
        } catch (IllegalArgumentException e) {
            throw mistake(ColumnNames.quote(text) + " is not valid: "
                    + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        }
    }

    /// The result of a method that refuses nothing.
    Typed calling(ColumnType type, HeapFunction function, Expr... values) {
        return result(type, strict().call(function, values));
    }

    /// Where no argument is null.
    Expr present() {
        return Typed.allPresent(operands.stream().map(Operand::typed).toList());
    }

    /// The site of a computation that needs every argument.
    Site strict() {
        return site.where(present());
    }

    /// A result that is null where any argument is.
    Typed result(ColumnType type, Expr value) {
        return new Typed(type, value, present());
    }

    /// The same for a computation that can fail, with a message that shows the arguments.
    Typed result(ColumnType type, Checked value, String problem) {
        String shown = Terms.layout(call.function(), Collections.nCopies(size(), "\0"))
                .replace("%", "%%")
                .replace("\0", "%s");
        String message = shown + " " + problem + ", in " + Terms.brief(call).replace("%", "%%") + ".";
        Typed[] values = operands.stream().map(Operand::typed).toArray(Typed[]::new);
        return result(type, site.require(value, message, values));
    }

    Typed resultInRange(ColumnType type, Checked value) {
        return value.fails().isFalse()
                ? result(type, value.value())
                : result(type, value, "is out of range for " + type);
    }

    /// The type that all of `some` of the operands convert to.
    ColumnType commonType(List<Operand> some) {
        ColumnType type = Operand.commonType(some, Types::commonOrNull);
        if (type == null) {
            throw mistake("the types " + types(some) + " do not go together. Use CAST to make them alike");
        }
        return type;
    }

    QueryException mismatch() {
        SqlFunction function = Functions.find(call);
        return mistake(function.sqlName() + " takes (" + function.parameters() + "), but was given " + types(operands)
                + ". Use CAST to convert a value");
    }

    QueryException mistake(String problem) {
        return new TypeMismatchException("In " + Terms.brief(call) + ", " + problem + ".");
    }

    static String types(List<Operand> operands) {
        List<String> types = operands.stream()
                .map(operand -> operand.isNull() ? "NULL" : operand.type().toString())
                .toList();
        return (types.size() > 4 ? types.stream().distinct() : types.stream()).collect(joining(", ", "(", ")"));
    }
}
