package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.apply;
import static dev.colonnade.internal.expr.Exprs.convert;
import static dev.colonnade.internal.expr.Exprs.not;
import static dev.colonnade.internal.expr.Exprs.select;
import static dev.colonnade.internal.schema.ColumnType.Simple.BIGINT;
import static dev.colonnade.internal.schema.ColumnType.Simple.BOOLEAN;
import static dev.colonnade.internal.schema.ColumnType.Simple.VARCHAR;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.NumberList;
import dev.colonnade.internal.table.term.runtime.Regex;
import dev.colonnade.internal.table.term.runtime.Strings;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// The functions of text. Those that are `String`'s own methods get the kernels' paths over UTF-8 bytes.
enum TextFunction implements SqlFunction {
    LENGTH,
    LOWER,
    UPPER,
    REVERSE,
    TRIM,
    LTRIM,
    RTRIM,
    SUBSTRING,
    LEFT,
    RIGHT,
    CONCAT,
    CONCAT_WS,
    JOIN,
    REPLACE,
    CONTAINS,
    STARTS_WITH,
    ENDS_WITH,
    STRPOS,
    SPLIT_PART,
    LPAD,
    RPAD,
    LIKE,
    ILIKE,
    REGEXP_MATCHES,
    REGEXP_EXTRACT,
    REGEXP_REPLACE;

    private static final Pattern SIMPLE_LIKE = Pattern.compile("(%*+)([^%_]*+)(%*+)");
    private static final int MAX_PADDED = 1 << 20;

    @Override
    public String sqlName() {
        return this == JOIN ? "||" : SqlFunction.super.sqlName();
    }

    @Override
    public String parameters() {
        return switch (this) {
            case LENGTH -> "text or list";
            case LOWER, UPPER, REVERSE -> "text";
            case TRIM, LTRIM, RTRIM -> "text[, text]";
            case SUBSTRING -> "text, integer[, integer]";
            case LEFT, RIGHT -> "text, integer";
            case CONCAT -> "value, ...";
            case CONCAT_WS -> "text, value, ...";
            case JOIN -> "value, value";
            case REPLACE -> "text, text, text";
            case CONTAINS, STARTS_WITH, ENDS_WITH, STRPOS, LIKE, ILIKE -> "text, text";
            case SPLIT_PART -> "text, text, integer";
            case LPAD, RPAD -> "text, integer, text";
            case REGEXP_MATCHES -> "text, pattern[, options]";
            case REGEXP_EXTRACT -> "text, pattern[, integer[, options]]";
            case REGEXP_REPLACE -> "text, pattern, text[, options]";
        };
    }

    @Override
    public Typed bind(Arguments arguments) {
        if (this == CONCAT || this == JOIN) {
            return concatenate(arguments);
        }
        if (this == LENGTH && arguments.get(0).type() instanceof NumberList) {
            Expr size = arguments
                    .strict()
                    .call(
                            Methods.of(List.class, "size"),
                            arguments.get(0).typed().value());
            return arguments.result(BIGINT, convert(size, Type.LONG));
        }
        return onText(arguments.text(0), arguments);
    }

    private Typed onText(Expr text, Arguments arguments) {
        return switch (this) {
            case LENGTH -> arguments.calling(BIGINT, method("length"), text);
            case LOWER, UPPER, REVERSE -> arguments.calling(VARCHAR, method(sqlName()), text);
            case TRIM, LTRIM, RTRIM -> {
                Expr characters = arguments.size() > 1 ? arguments.text(1) : Exprs.zero(Type.OBJECT);
                yield arguments.calling(
                        VARCHAR, method("trim"), text, characters, Exprs.of(this != RTRIM), Exprs.of(this != LTRIM));
            }
            case SUBSTRING -> {
                Expr length = arguments.size() > 2 ? arguments.integer(2) : Exprs.of(Long.MAX_VALUE);
                yield arguments.calling(VARCHAR, method("substring"), text, arguments.integer(1), length);
            }
            case LEFT, RIGHT -> arguments.calling(VARCHAR, method(sqlName()), text, arguments.integer(1));
            case REPLACE -> arguments.calling(VARCHAR, method("replace"), text, arguments.text(1), arguments.text(2));
            case CONTAINS -> test("contains", arguments, text, arguments.text(1));
            case STARTS_WITH -> test("startsWith", arguments, text, arguments.text(1));
            case ENDS_WITH -> test("endsWith", arguments, text, arguments.text(1));
            case STRPOS -> arguments.calling(BIGINT, method("position"), text, arguments.text(1));
            case SPLIT_PART ->
                arguments.calling(VARCHAR, method("splitPart"), text, arguments.text(1), arguments.integer(2));
            case LPAD, RPAD -> pad(arguments, text);
            case LIKE -> like(arguments, text, arguments.text(1));
            case ILIKE ->
                like(
                        arguments,
                        arguments.strict().call(method("lower"), text),
                        arguments.strict().call(method("lower"), arguments.text(1)));
            case REGEXP_MATCHES -> regex(BOOLEAN, "matches", arguments, text);
            case REGEXP_EXTRACT ->
                regex(VARCHAR, "extract", arguments, text, arguments.size() > 2 ? arguments.integer(2) : Exprs.of(0L));
            case REGEXP_REPLACE -> regex(VARCHAR, "replace", arguments, text, arguments.text(2));
            case CONCAT_WS -> separate(arguments, text);
            case CONCAT, JOIN -> throw new AssertionError(this);
        };
    }

    private static HeapFunction method(String name) {
        return Methods.of(Strings.class, name);
    }

    private static Typed test(String method, Arguments arguments, Expr text, Expr sought) {
        return arguments.calling(BOOLEAN, Methods.of(String.class, method), text, sought);
    }

    /// `concat` skips nulls, and `||` passes them on.
    private Typed concatenate(Arguments arguments) {
        Site site = this == JOIN ? arguments.strict() : arguments.site();
        Expr joined = arguments.operands().stream()
                .map(operand -> Casts.explicit(operand, VARCHAR, false))
                .map(piece -> this == JOIN ? piece.value() : select(piece.present(), piece.value(), Exprs.of("")))
                .reduce((a, b) -> site.call(Methods.of(String.class, "concat"), a, b))
                .orElseThrow();
        return new Typed(VARCHAR, joined, this == JOIN ? arguments.present() : Exprs.TRUE);
    }

    /// The separator goes between the values that are not null.
    private static Typed separate(Arguments arguments, Expr separator) {
        Expr hasSeparator = arguments.get(0).typed().present();
        Site site = arguments.site().where(hasSeparator);
        HeapFunction concat = Methods.of(String.class, "concat");
        Expr joined = Exprs.of("");
        Expr hasBegun = Exprs.FALSE;
        for (Operand operand : arguments.operands().subList(1, arguments.size())) {
            Typed piece = Casts.explicit(operand, VARCHAR, false);
            Expr gap = select(Exprs.and(hasBegun, piece.present()), separator, Exprs.of(""));
            joined = site.call(
                    concat, site.call(concat, joined, gap), select(piece.present(), piece.value(), Exprs.of("")));
            hasBegun = Exprs.or(hasBegun, piece.present());
        }
        return new Typed(VARCHAR, joined, hasSeparator);
    }

    private Typed pad(Arguments arguments, Expr text) {
        Expr length = arguments.integer(1);
        Expr tooLong = apply(Op.LESS, Exprs.of((long) MAX_PADDED), length);
        Checked padded = arguments
                .strict()
                .where(Site.decided(not(tooLong)))
                .attempt(
                        Methods.unbounded(Strings.class, "pad"),
                        text,
                        length,
                        arguments.text(2),
                        Exprs.of(this == LPAD));
        return arguments.result(VARCHAR, padded.orFailing(tooLong), "has no padding, or a length over " + MAX_PADDED);
    }

    private static Typed like(Arguments arguments, Expr text, Expr pattern) {
        Matcher parts =
                SIMPLE_LIKE.matcher(pattern.isKnown() && pattern.object() instanceof String known ? known : "_");
        if (!parts.matches()) {
            return arguments.calling(BOOLEAN, method("like"), text, pattern);
        }
        boolean anyEnd = !parts.group(3).isEmpty();
        String method =
                parts.group(1).isEmpty() ? (anyEnd ? "startsWith" : "equals") : (anyEnd ? "contains" : "endsWith");
        return test(method, arguments, text, Literals.text(parts.group(2)));
    }

    /// The options follow the pattern and the other `values`.
    private static Typed regex(ColumnType type, String method, Arguments arguments, Expr... values) {
        String options = arguments.size() > values.length + 1 ? arguments.knownText(values.length + 1) : "";
        Expr regex = Literals.object(arguments.compiled(1, pattern -> new Regex(pattern, options)));
        Expr[] operands = Stream.concat(Stream.of(regex), Stream.of(values)).toArray(Expr[]::new);
        return arguments.result(
                type,
                arguments.strict().attempt(Methods.unbounded(Regex.class, method), operands),
                "refers to a group that the pattern lacks, or repeats a group too often");
    }
}
