package dev.colonnade.internal.lift;

import dev.colonnade.internal.lift.Symbol.Fresh;
import dev.colonnade.internal.lift.Symbol.Known;
import dev.colonnade.internal.lift.Symbol.Scalar;
import dev.colonnade.internal.lift.Symbol.Struct;
import java.lang.reflect.Field;
import java.util.Optional;

/// Reads and writes of instance fields.
final class Fields {
    private Fields() {}

    static Symbol read(Execution run, Symbol reference, Field field) {
        Symbol holder = run.dereference(reference, () -> "read field \"" + field.getName() + "\"");
        if (holder instanceof Struct record && record.javaClass().isRecord()) {
            Symbol component =
                    record.fields().get(Linker.components(record.javaClass()).indexOf(field));
            return Symbols.unbox(Symbols.usable(component), field.getType());
        }
        if (holder instanceof Struct optional && optional.javaClass() == Optional.class) {
            return Symbols.usable(optional.fields().getFirst());
        }
        if (holder instanceof Known known) {
            return run.captures.field(known.object(), field);
        }
        if (holder instanceof Fresh fresh) {
            return fresh.get(field, field.getType());
        }
        if (Symbols.isBox(holder.javaClass())) {
            return Symbols.unbox(holder, field.getType());
        }
        if (holder instanceof Scalar member && member.javaClass().isEnum()) {
            return Enums.field(run, member, field);
        }
        throw Obstacle.opaque("reads " + Linker.describe(field) + " of");
    }

    static void write(Execution run, Symbol holder, Field field, Symbol value) {
        if (!(holder instanceof Fresh fresh)) {
            throw sideEffect(field);
        }
        fresh.set(run, field, field.getType(), value);
    }

    static Obstacle sideEffect(Field field) {
        return new Obstacle("writes the field " + Linker.describe(field));
    }
}
