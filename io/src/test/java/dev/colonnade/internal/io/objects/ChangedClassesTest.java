package dev.colonnade.internal.io.objects;

import static dev.colonnade.internal.io.Location.local;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.shape.RecordType;
import dev.colonnade.internal.shape.Shape;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Saves with one version of a user's classes and reads with the next, each in a class loader of its own.
class ChangedClassesTest extends ObjectFileTestBase {
    private static final String BEFORE = """
            record Reordered(int a, String b, Double c, int d) {}
            record Outer(Reordered inner, long after) {}
            record Renamed(int a) {}
            record Grown(int a) {}
            record Retyped(long a) {}
            record Unboxed(Integer a) {}
            record Boxed(int a) {}
            record Holder(java.util.Collection<String> a) {}
            record Normalizing(String a) {}
            record Strict(int a) {}
            record Serial(int a) implements java.io.Serializable {}
            record BecomesSerial(int a) {}
            record Gone(int a) {}
            record Demoted(int a) {}
            record Loud(int a) {}
            enum Color { RED, GREEN, BLUE }
            """;
    private static final String AFTER = """
            record Reordered(int d, Double c, String b, int a) {}
            record Outer(Reordered inner, long after) {}
            record Renamed(int b) {}
            record Grown(int a, int b) {}
            record Retyped(double a) {}
            record Unboxed(int a) {}
            record Boxed(Number a) {}
            record Holder(java.util.Set<String> a) {}
            record Normalizing(String a) { Normalizing { a = a.strip(); } }
            record Strict(int a) { Strict { if (a < 0) throw new IllegalArgumentException("negative"); } }
            record Serial(int b) implements java.io.Serializable {}
            record BecomesSerial(int a) implements java.io.Serializable {}
            class Demoted {}
            record Loud(int a) { static { if (true) throw new IllegalStateException("initialized"); } }
            enum Color { BLACK, BLUE, RED }
            """;

    @TempDir
    static Path classes;

    private static ClassLoader before;
    private static ClassLoader after;

    private final ClassLoader original = Thread.currentThread().getContextClassLoader();

    @BeforeAll
    static void compile() throws IOException {
        before = compile("before", BEFORE);
        after = compile("after", AFTER);
    }

    private static ClassLoader compile(String version, String source) throws IOException {
        Path root = Files.createDirectory(classes.resolve(version));
        Path file = Files.writeString(root.resolve("Classes.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", root.toString(), file.toString()))
                .isZero();
        return new URLClassLoader(new URL[] {root.toUri().toURL()});
    }

    @BeforeEach
    void readWithTheNewClasses() {
        Thread.currentThread().setContextClassLoader(after);
    }

    @AfterEach
    void restoreLoader() {
        Thread.currentThread().setContextClassLoader(original);
    }

    private static Class<?> oldClass(String name) {
        try {
            return before.loadClass(name);
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    private static Object old(String record, Object... components) {
        return RecordType.of(oldClass(record)).construct(components);
    }

    private static Object color(int ordinal) {
        return oldClass("Color").getEnumConstants()[ordinal];
    }

    private String reread(Object... elements) {
        return load(save(elements)).toString();
    }

    /// In columns, and inside an object that has none.
    private void assertReads(Object element, String expected) {
        assertThat(reread(element)).isEqualTo("[" + expected + "]");
        assertThat(reread(List.of(element))).isEqualTo("[[" + expected + "]]");
    }

    private void assertMisfit(Object element, String... parts) {
        for (Object saved : List.of(element, List.of(element))) {
            assertRefused(() -> reread(saved), parts);
            assertRefused(() -> reread(saved), folder + "/saved does not fit this job's classes");
        }
    }

    @Test
    void componentsAreMatchedByName() {
        Object inner = old("Reordered", 1, "b", null, 4);
        assertThat(reread(old("Outer", inner, 5L), null, old("Outer", null, 6L)))
                .isEqualTo(
                        "[Outer[inner=Reordered[d=4, c=null, b=b, a=1], after=5], null, Outer[inner=null, after=6]]");
        assertThat(reread(Optional.of(inner))).isEqualTo("[Optional[Reordered[d=4, c=null, b=b, a=1]]]");
        assertRefused(() -> reread(List.of(inner)), "Reordered", "now has (d, c, b, a)");
        assertMisfit(old("Renamed", 1), "Renamed", "now has");
        assertMisfit(old("Grown", 1), "Grown", "a, b");
        assertMisfit(old("Serial", 1), "Serial", "[a]", "[b]");
        assertReads(old("BecomesSerial", 1), "BecomesSerial[a=1]");
    }

    @Test
    void aValueIsNeverConverted() {
        assertMisfit(old("Retyped", Long.MAX_VALUE), "Retyped.a is now of type double", "java.lang.Long");
        assertMisfit(old("Unboxed", (Object) null), "Unboxed.a is now of type int", "null");
        assertMisfit(old("Holder", List.of("a")), "Holder.a is now of type java.util.Set");
        assertReads(old("Unboxed", 1), "Unboxed[a=1]");
        assertReads(old("Boxed", 1), "Boxed[a=1]");
        assertReads(old("Holder", Set.of("a")), "Holder[a=[a]]");
    }

    @Test
    void constantsAreMatchedByName() {
        assertThat(reread(color(0), null, color(2))).isEqualTo("[RED, null, BLUE]");
        assertReads(color(2), "BLUE");
        assertMisfit(color(1), "Color", "GREEN");
    }

    @Test
    void theNewConstructorRuns() {
        assertReads(old("Normalizing", " a "), "Normalizing[a=a]");
        forEachFrame(
                ObjectFiles.find(local(save(old("Normalizing", "a"))), ""),
                rows -> assertThat(rows.shape()).isEqualTo(Shape.OBJECT));
        assertReads(old("Strict", 1), "Strict[a=1]");
        assertMisfit(old("Strict", -1), "Strict", "negative");
    }

    @Test
    void aMissingClassIsNamed() {
        assertMisfit(old("Gone", 1), "Gone");
        assertRefused(() -> load(save(old("Demoted", 1)), "*"), "Demoted is no longer a record");
    }

    @Test
    void aRefusedClassIsNotInitialized() {
        assertRefused(() -> load(save(old("Loud", 1)), "!Loud"), "holds a Loud");
        assertRefused(() -> load(save(List.of(old("Loud", 1))), "!Loud"), "holds a Loud");
        assertThatThrownBy(() -> Class.forName("Loud", true, after)).hasRootCauseMessage("initialized");
    }
}
