package dev.colonnade.internal.kernels.codegen;

import dev.colonnade.internal.collect.RecentlyUsed;
import dev.colonnade.internal.memory.OffHeap;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.SimpleCompiler;
import org.jspecify.annotations.Nullable;

/// Compiles generated source with Janino, once per JVM for each distinct text.
///
/// If the system property `colonnade.dump` names a folder, each source is also written there.
public final class LoopCompiler {
    private static final String CLASS_NAME = "GeneratedLoop";

    /// The first class-file version in which static interface methods can be called.
    private static final int TARGET_VERSION = 11;

    private static final RecentlyUsed<String, Compilation> CACHE = new RecentlyUsed<>();
    private static final AtomicLong COMPILED = new AtomicLong();

    private LoopCompiler() {}

    /// Threads that want the same loop wait for one compilation, and others do not wait at all.
    private static final class Compilation {
        private @Nullable Object loop;

        synchronized Object of(String source) {
            if (loop == null) {
                dump(source);
                loop = compileNow(source);
                COMPILED.incrementAndGet();
            }
            return loop;
        }
    }

    /// Starts the source of a class that can be compiled here.
    public static Source beginClass(Class<?> superclass, String... imports) {
        var source = new Source().line("import " + OffHeap.class.getName() + ";");
        Stream.of(imports).forEach(name -> source.line("import " + name + ";"));
        return source.begin("public final class " + CLASS_NAME + " extends " + superclass.getName());
    }

    static <T> T compile(String source, Class<T> superclass) {
        return superclass.cast(CACHE.get(source, Compilation::new).of(source));
    }

    /// How many classes this JVM has compiled.
    public static long compiledCount() {
        return COMPILED.get();
    }

    private static Object compileNow(String source) {
        var compiler = new SimpleCompiler();
        compiler.setParentClassLoader(CompiledLoop.class.getClassLoader());
        compiler.setTargetVersion(TARGET_VERSION);
        try {
            compiler.cook(source);
            return compiler.getClassLoader()
                    .loadClass(CLASS_NAME)
                    .getConstructor()
                    .newInstance();
        } catch (CompileException | ReflectiveOperationException e) {
            throw new IllegalStateException("Colonnade generated code that does not compile:\n" + source, e);
        }
    }

    private static void dump(String source) {
        String folder = System.getProperty("colonnade.dump");
        if (folder == null) {
            return;
        }
        try {
            String name = CLASS_NAME + "-" + Integer.toHexString(source.hashCode()) + ".java";
            Files.writeString(Files.createDirectories(Path.of(folder)).resolve(name), source);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write generated source to " + folder, e);
        }
    }
}
