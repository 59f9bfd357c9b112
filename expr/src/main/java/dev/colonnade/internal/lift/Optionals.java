package dev.colonnade.internal.lift;

import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.lift.Symbol.Primitive;
import dev.colonnade.internal.lift.Symbol.Struct;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// An `Optional` is a struct whose one field is its content. The methods that make or compare one are here, and the
/// rest are inlined from the JDK.
final class Optionals {
    private Optionals() {}

    static Struct of(Symbol content) {
        return new Struct(Optional.class, List.of(content), Exprs.TRUE);
    }

    static @Nullable Symbol intrinsic(Execution run, Method method, List<Symbol> arguments) {
        return switch (method.getName()) {
            case "empty" -> of(Symbols.NULL);
            case "ofNullable" -> of(arguments.getFirst());
            case "of" ->
                of(Calls.direct(run, PureMethods.find(Objects.class, "requireNonNull", Object.class), arguments));
            case "equals" -> new Primitive(Equality.equal(run, arguments.get(0), arguments.get(1)));
            default -> null;
        };
    }
}
