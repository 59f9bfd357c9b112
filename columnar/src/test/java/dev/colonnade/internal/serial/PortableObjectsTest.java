package dev.colonnade.internal.serial;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class PortableObjectsTest {
    private static final String INITIALIZED = "colonnade.test.initialized";

    private record Point(int left, int down) {}

    private record Holder(Object content) {}

    private record Words(List<String> words) {
        Words {
            words = List.copyOf(words);
        }
    }

    private record Doubled(int value) {
        Doubled {
            value *= 2;
        }
    }

    private record Watched() {
        static {
            System.setProperty(INITIALIZED, "yes");
        }
    }

    private static final class Node implements Serializable {
        Object next;
    }

    private static byte[] bytes(Object object) throws IOException {
        var bytes = new ByteArrayOutputStream();
        PortableObjects.write(1, _ -> object, bytes);
        return bytes.toByteArray();
    }

    private static Object read(byte[] bytes, String pattern) throws IOException {
        return PortableObjects.read(1, new ByteArrayInputStream(bytes), ObjectInputFilter.Config.createFilter(pattern))
                .getFirst();
    }

    private static Object sent(Object object) throws IOException {
        return read(bytes(object), "*");
    }

    @Test
    void recordsAndOptionalsTravelAlsoWhenNested() throws IOException {
        var point = new Point(1, 2);
        var nested = new Holder(Map.of(point, List.of(Optional.of(point), Optional.empty(), new Holder(null))));
        assertThat(sent(nested)).isEqualTo(nested);
    }

    @Test
    void aCollectionThatIsNotSerializableBecomesAListOrASet() throws IOException {
        var map = new TreeMap<>(Map.of("b", 1, "a", 1));
        assertThat(sent(map.values())).isEqualTo(List.of(1, 1));
        assertThat(sent(new Holder(map.keySet()))).isEqualTo(new Holder(Set.of("a", "b")));
    }

    @Test
    void aConstructorThatDoesMoreMustGiveTheSameComponentsAgain() throws IOException {
        var words = new Words(List.of("a"));
        assertThat(sent(words)).isEqualTo(words);
        assertThatThrownBy(() -> bytes(new Doubled(1)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("Doubled", "cannot be built again");
    }

    @Test
    void namesTheInnerClassThatIsNotSerializable() {
        assertThatThrownBy(() -> bytes(new Holder(List.of(new StringJoiner("")))))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("java.util.StringJoiner is not Serializable");
    }

    @Test
    void refusesARecordThatHoldsItselfButNoOtherCycle() throws IOException {
        var node = new Node();
        var holder = new Holder(Map.of("key", Optional.of(new Object[] {List.of(node)})));
        node.next = holder;
        assertThatThrownBy(() -> bytes(holder)).hasMessageContainingAll("Holder", "holds itself");

        node.next = node;
        var back = (Node) ((Holder) sent(new Holder(node))).content();
        assertThat(back.next).isSameAs(back);
    }

    @Test
    void refusesARecordWhoseComponentsHaveChanged() throws IOException {
        byte[] older = new String(bytes(new Point(1, 2)), ISO_8859_1)
                .replace("left, down", "down, left")
                .getBytes(ISO_8859_1);
        assertThatThrownBy(() -> read(older, "*")).hasMessageContainingAll("Point", "(down, left)", "(left, down)");
    }

    @Test
    void theFilterIsAskedBeforeARecordsClassIsInitialized() throws IOException {
        byte[] bytes = bytes(new Watched());
        System.clearProperty(INITIALIZED);
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        URL classes = Watched.class.getProtectionDomain().getCodeSource().getLocation();
        try (var fresh = new URLClassLoader(new URL[] {classes}, null) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                return name.startsWith(PortableObjectsTest.class.getName())
                        ? super.findClass(name)
                        : usual.loadClass(name);
            }
        }) {
            thread.setContextClassLoader(fresh);
            assertThatThrownBy(() -> read(bytes, "!*")).hasMessageContainingAll("rejects", "Watched");
            assertThat(System.getProperty(INITIALIZED)).isNull();
            assertThat(read(bytes, Watched.class.getName() + ";!*").getClass().getClassLoader())
                    .isSameAs(fresh);
            assertThat(System.clearProperty(INITIALIZED)).isEqualTo("yes");
        } finally {
            thread.setContextClassLoader(usual);
        }
    }
}
