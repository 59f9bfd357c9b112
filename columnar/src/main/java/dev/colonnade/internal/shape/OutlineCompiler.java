package dev.colonnade.internal.shape;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;

import dev.colonnade.internal.shape.Outline.Blank;
import dev.colonnade.internal.shape.Outline.Coded;
import dev.colonnade.internal.shape.Outline.Composed;
import dev.colonnade.internal.shape.Outline.OrNull;
import dev.colonnade.internal.shape.Outline.Values;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/// Generates the [RowMaker] and the [RowWriter] of an outline, once.
final class OutlineCompiler {
    private static final ClassDesc WRITER = HiddenClasses.describe(RowWriter.class);

    private static final MethodHandle IS_INSTANCE = HiddenClasses.reflect(() -> MethodHandles.lookup()
            .findVirtual(Class.class, "isInstance", MethodType.methodType(boolean.class, Object.class)));

    private record Compiled(Map<Outline, Supplier<RowMaker>> makers, Map<Outline, Supplier<RowWriter>> writers) {}

    private static final ClassValue<Compiled> COMPILED = new ClassValue<>() {
        @Override
        protected Compiled computeValue(Class<?> owner) {
            return new Compiled(new ConcurrentHashMap<>(), new ConcurrentHashMap<>());
        }
    };

    private final HiddenClasses hidden = new HiddenClasses();
    private final Outline whole;
    private int nextArray;

    // Slots, which start as those of RowMaker.make's parameters.
    private int arrays = 1;
    private int row = 2;

    private OutlineCompiler(Outline whole) {
        this.whole = whole;
    }

    static RowMaker newMaker(Outline outline) {
        return compiled(outline)
                .makers
                .computeIfAbsent(outline, _ -> new OutlineCompiler(outline).maker())
                .get();
    }

    static RowWriter newWriter(Outline outline) {
        return compiled(outline)
                .writers
                .computeIfAbsent(outline, _ -> new OutlineCompiler(outline).writer())
                .get();
    }

    /// The code is kept with a record of the user's, so that it does not keep their class loader alive.
    private static Compiled compiled(Outline outline) {
        return COMPILED.get(outline.parts()
                .<Class<?>>map(part -> part instanceof Composed composed ? composed.recordClass() : Outline.class)
                .filter(owner -> !Objects.equals(owner.getClassLoader(), Outline.class.getClassLoader()))
                .findFirst()
                .orElse(Outline.class));
    }

    /// ```java
    /// return NEW_PAIR.invokeExact(((Object[]) arrays[0])[row], Long.valueOf(((long[]) arrays[1])[row]));
    /// ```
    private Supplier<RowMaker> maker() {
        return hidden.define(MethodHandles.lookup(), RowMaker.class, code -> {
            make(code, whole, Object.class);
            code.areturn();
        });
    }

    private void make(CodeBuilder code, Outline outline, Class<?> wanted) {
        switch (outline) {
            case Values(Class<?> type) -> {
                nextSlot(code, type).arrayLoad(TypeKind.from(type));
                if (!wanted.isPrimitive()) {
                    HiddenClasses.box(code, type);
                }
            }
            case Coded() -> {
                HiddenClasses.loadArray(code, arrays, nextArray++, Object.class);
                nextSlot(code, int.class).iaload().aaload();
            }
            case OrNull(Class<?> type) -> {
                nextSlot(code, boolean.class).baload();
                code.ifThenElse(CodeBuilder::aconst_null, present -> make(present, new Values(type), Object.class));
            }
            case Blank() -> {
                if (wanted.isPrimitive()) {
                    code.iconst_0()
                            .conversion(TypeKind.INT, TypeKind.from(wanted).asLoadable());
                } else {
                    code.aconst_null();
                }
            }
            case Composed(Class<?> recordClass, List<Outline> components) -> {
                RecordType type = RecordType.of(recordClass);
                hidden.call(code, type.factory(), () -> {
                    for (int index = 0; index < components.size(); index++) {
                        make(code, components.get(index), type.erased(index));
                    }
                });
            }
        }
    }

    /// Puts the next array and the row on the stack.
    private CodeBuilder nextSlot(CodeBuilder code, Class<?> type) {
        return HiddenClasses.loadArray(code, arrays, nextArray++, type).iload(row);
    }

    /// The branch for a misfit is written out for each outline, so that the JIT can leave it out of those that have
    /// never met one. The stores come last, since a box that is still needed at their bounds checks would be
    /// allocated.
    ///
    /// ```java
    /// if (element instanceof Pair(Object key, Long value)) {
    ///     ((Object[]) arrays[0])[count] = key;
    ///     ((long[]) arrays[1])[count++] = value;
    /// } else {
    ///     addMisfit(element);
    /// }
    /// ```
    private Supplier<RowWriter> writer() {
        return hidden.define(MethodHandles.lookup(), RowWriter.class, code -> {
            int element = code.parameterSlot(0);
            arrays = code.allocateLocal(TypeKind.REFERENCE);
            row = code.allocateLocal(TypeKind.INT);
            Label misfit = code.newLabel();
            List<Runnable> stores = new ArrayList<>();
            takeApart(code, whole, Object.class, element, misfit, stores);
            code.aload(0).getfield(WRITER, "arrays", CD_Object.arrayType()).astore(arrays);
            code.aload(0).getfield(WRITER, "count", CD_int).istore(row);
            stores.forEach(Runnable::run);
            code.aload(0)
                    .iload(row)
                    .iconst_1()
                    .iadd()
                    .putfield(WRITER, "count", CD_int)
                    .return_();
            code.labelBinding(misfit).aload(0).aload(element);
            HiddenClasses.call(code, RowWriter.class, "addMisfit", Object.class).return_();
        });
    }

    /// @param given the type of the variable in slot `value`
    /// @param stores is given what emits the store of each value
    private void takeApart(
            CodeBuilder code, Outline outline, Class<?> given, int value, Label misfit, List<Runnable> stores) {
        switch (outline) {
            case Values(Class<?> type)
            when type == given ->
                stores.add(() -> nextSlot(code, type)
                        .loadLocal(TypeKind.from(type), value)
                        .arrayStore(TypeKind.from(type)));
            case Values(Class<?> type) -> {
                int unboxed = code.allocateLocal(TypeKind.from(type));
                HiddenClasses.unbox(code, value, type, misfit).storeLocal(TypeKind.from(type), unboxed);
                takeApart(code, outline, type, unboxed, misfit, stores);
            }
            case Composed(Class<?> recordClass, List<Outline> components) -> {
                hidden.call(code, IS_INSTANCE.bindTo(recordClass), () -> code.aload(value));
                code.ifeq(misfit);
                RecordType type = RecordType.of(recordClass);
                for (int index = 0; index < components.size(); index++) {
                    TypeKind kind = TypeKind.from(type.erased(index));
                    int component = code.allocateLocal(kind);
                    hidden.call(code, type.getter(index), () -> code.aload(value));
                    code.storeLocal(kind, component);
                    takeApart(code, components.get(index), type.erased(index), component, misfit, stores);
                }
            }
            case Blank(), Coded(), OrNull _ -> throw new IllegalArgumentException(outline + " is only ever read");
        }
    }
}
