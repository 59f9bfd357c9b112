package dev.colonnade.internal.lift;

import dev.colonnade.internal.shape.ClassFiles;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.ConstantPool;
import java.lang.classfile.constantpool.DynamicConstantPoolEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/// A class's bytecode, parsed once, a method at a time.
final class ClassCode {
    private static final ClassValue<ClassCode> CLASSES = new ClassValue<>() {
        @Override
        protected ClassCode computeValue(Class<?> type) {
            return new ClassCode(type);
        }
    };

    private final Optional<ClassModel> model;
    private final Map<Executable, Optional<Code>> methods = new ConcurrentHashMap<>();

    private ClassCode(Class<?> type) {
        this.model = ClassFiles.read(type);
        model.map(ClassModel::constantPool).ifPresent(ClassCode::readEagerly);
    }

    /// A model parses its constants when they are first used, which is not safe once threads share it.
    private static void readEagerly(ConstantPool pool) {
        for (PoolEntry entry : pool) {
            if (entry instanceof Utf8Entry text) {
                var _ = text.stringValue();
            } else if (entry instanceof DynamicConstantPoolEntry dynamic) {
                var _ = dynamic.bootstrap();
            }
        }
    }

    /// Empty for a native method, and if the class's loader does not give out its bytes.
    static Optional<Code> of(Executable method) {
        Class<?> owner = method.getDeclaringClass();
        boolean mayChange = ClassFiles.isRedefinable(owner);
        if (mayChange) {
            LiftMemo.doNotKeep();
        }
        ClassCode code = mayChange ? new ClassCode(owner) : CLASSES.get(owner);
        return code.methods.computeIfAbsent(method, _ -> code.model.flatMap(parsed -> find(parsed, method)));
    }

    private static Optional<Code> find(ClassModel owner, Executable method) {
        Class<?> result = method instanceof Method named ? named.getReturnType() : void.class;
        String descriptor =
                MethodType.methodType(result, method.getParameterTypes()).descriptorString();
        String file = owner.findAttribute(Attributes.sourceFile())
                .map(source -> source.sourceFile().stringValue())
                .orElse(method.getDeclaringClass().getName());
        for (MethodModel candidate : owner.methods()) {
            if (candidate.methodName().equalsString(Code.name(method))
                    && candidate.methodType().equalsString(descriptor)) {
                return candidate.findAttribute(Attributes.code()).map(body -> new Code(method, file, body));
            }
        }
        return Optional.empty();
    }
}
