package dev.colonnade.internal.lift;

import dev.colonnade.internal.lift.Symbol.Closure;
import dev.colonnade.internal.lift.Symbol.Known;
import dev.colonnade.internal.lift.Symbol.Scalar;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/// Method calls: finds the method that would run, and inlines it unless it is the JDK's.
final class Calls {
    private Calls() {}

    /// @param arguments the receiver and then the rest
    static Symbol virtual(Execution run, Method method, List<Symbol> arguments) {
        if (Symbols.isOpaque(arguments.getFirst())) {
            throw Obstacle.opaque("calls " + Linker.describe(method) + " on");
        }
        Symbol receiver = run.dereference(arguments.getFirst(), () -> "invoke \"" + Linker.describe(method) + "()\"");
        List<Symbol> checked = withReceiver(receiver, arguments);
        List<Symbol> rest = arguments.subList(1, arguments.size());
        if (receiver instanceof Cursor cursor) {
            return cursor.call(run, method);
        }
        if (Lookups.isReadable(receiver.javaClass())) {
            return Lookups.call(run, method, checked);
        }
        if (receiver instanceof Scalar member && Enums.hasBodies(member.javaClass())) {
            return Enums.dispatch(run, member, method, checked);
        }
        Method target = Linker.override(receiver.javaClass(), method);
        if (receiver instanceof Closure closure && Linker.isFunctional(target)) {
            return closure.lambda().apply(run, closure.captured(), rest);
        }
        if (receiver instanceof Known known && target.getDeclaringClass().isHidden()) {
            Closure closure = Lambda.closure(known.object());
            return closure.lambda().apply(run, closure.captured(), rest);
        }
        return direct(run, target, checked);
    }

    static List<Symbol> withReceiver(Symbol receiver, List<Symbol> arguments) {
        List<Symbol> replaced = new ArrayList<>(arguments);
        replaced.set(0, receiver);
        return replaced;
    }

    /// Calls exactly this method. A receiver is not null.
    static Symbol direct(Execution run, Method method, List<Symbol> arguments) {
        return Linker.isJdk(method.getDeclaringClass())
                ? Library.call(run, method, arguments)
                : inline(run, method, arguments);
    }

    static Symbol inline(Execution run, Executable method, List<Symbol> arguments) {
        if (Modifier.isSynchronized(method.getModifiers())) {
            throw new Obstacle("calls the synchronized method " + Linker.describe(method));
        }
        Code code = ClassCode.of(method)
                .orElseThrow(
                        () -> new Obstacle("calls " + Linker.describe(method) + ", whose bytecode is not available"));
        return Activation.inline(run, code, arguments);
    }
}
