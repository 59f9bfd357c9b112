package dev.colonnade.internal.lift;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DynamicConstantDesc;
import java.util.List;

/// Switches with patterns or `case null`, which ask [java.lang.runtime.SwitchBootstraps] for the case to take.
final class Patterns {
    static final String BOOTSTRAPS = "java/lang/runtime/SwitchBootstraps";

    private Patterns() {}

    static boolean isSwitch(InvokeDynamicInstruction site) {
        return Bootstraps.owner(site).equals(BOOTSTRAPS);
    }

    /// The index of the first label that matches: -1 for null, and the number of labels if none does.
    ///
    /// @param arguments the value, and the index to start from
    static Expr firstMatch(Execution run, Linker linker, InvokeDynamicInstruction site, List<Symbol> arguments) {
        if (arguments.getFirst() instanceof Symbol.Primitive) {
            throw new Obstacle("matches a primitive against patterns");
        }
        Symbol value = arguments.getFirst();
        Expr start = Symbols.number(arguments.get(1));
        List<ConstantDesc> labels = site.bootstrapArgs();
        boolean namesConstants = site.name().equalsString("enumSwitch");
        Expr found = Exprs.of(labels.size());
        for (int index = labels.size() - 1; index >= 0; index--) {
            Expr matches = labels.get(index) instanceof String name && namesConstants
                    ? Equality.identical(
                            value, Enums.named(linker.type(site.typeSymbol().parameterType(0)), name))
                    : matches(run, linker, value, labels.get(index));
            Expr taken = run.expr(
                    run.logic.condition(Exprs.and(Exprs.with(start, Op.LESS_OR_EQUAL, index), matches)),
                    run.pathWhere(value.present()));
            found = Exprs.select(taken, Exprs.of(index), found);
        }
        return Exprs.select(run.simplify(value.present()), found, Exprs.of(-1));
    }

    private static Expr matches(Execution run, Linker linker, Symbol value, ConstantDesc label) {
        if (label instanceof ClassDesc type) {
            return Casts.isInstance(run, value, linker.type(type));
        }
        if (label instanceof Integer number && value instanceof Symbol.Scalar box && Symbols.isBox(box.javaClass())) {
            return Exprs.with(box.expr(), Op.EQUAL, number);
        }
        if (label instanceof DynamicConstantDesc<?> member) {
            return Equality.identical(value, qualifiedConstant(linker, member));
        }
        return Equality.equal(run, value, Captures.constant(label, Object.class));
    }

    /// The compiler writes `Kind.A` as the calls `EnumDesc.of(ClassDesc.of("Kind"), "A")`.
    private static Symbol qualifiedConstant(Linker linker, DynamicConstantDesc<?> member) {
        if (member.bootstrapArgsList().size() == 3
                && member.bootstrapArgsList().get(1) instanceof DynamicConstantDesc<?> type
                && type.bootstrapArgsList().getLast() instanceof String className
                && member.bootstrapArgsList().getLast() instanceof String name) {
            return Enums.named(linker.type(ClassDesc.of(className)), name);
        }
        throw new Obstacle("has a case label of an unknown kind");
    }
}
