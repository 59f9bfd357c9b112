package dev.colonnade.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.testing.BudgetedTest;
import java.util.Arrays;
import java.util.BitSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BitmapsTest extends BudgetedTest {
    private Buffer noise(int bits) {
        byte[] bytes = new byte[(int) Bitmaps.bytes(bits)];
        random.nextBytes(bytes);
        Buffer buffer = memory.allocate(bytes.length);
        OffHeap.copy(bytes, 0, buffer.address(), bytes.length);
        return buffer;
    }

    private static BitSet read(Buffer bitmap, int bits) {
        return BitSet.valueOf(OffHeap.toArray(bitmap.address(), (int) Bitmaps.bytes(bits)))
                .get(0, bits);
    }

    @ParameterizedTest
    @MethodSource(LENGTHS)
    void countsAndListsOnlyTheBitsBeforeTheEnd(int length) {
        try (Buffer bitmap = noise(length)) {
            int[] expected = read(bitmap, length).stream().toArray();
            int[] positions = new int[length];
            int count = Bitmaps.positions(bitmap.address(), length, positions);
            assertThat(Arrays.copyOf(positions, count)).isEqualTo(expected);
            assertThat(Bitmaps.count(bitmap.address(), length)).isEqualTo(expected.length);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7, 8, 9, 64, 65, 128})
    void copiesBetweenAnyPositionsAndTouchesNothingElse(int length) {
        for (int from : new int[] {0, 3, 8, 63, 64}) {
            for (int to : new int[] {0, 5, 16, 63, 64}) {
                try (Buffer source = noise(192);
                        Buffer target = noise(192)) {
                    BitSet expected = read(target, 192);
                    for (int bit = 0; bit < length; bit++) {
                        expected.set(to + bit, read(source, 192).get(from + bit));
                    }
                    Bitmaps.copy(source.address(), from, target.address(), to, length);
                    assertThat(read(target, 192)).isEqualTo(expected);
                }
            }
        }
    }

    @Test
    void comparesEveryByteOfARangeAndNoMore() {
        try (Buffer left = memory.allocate(32).fill(32, (byte) 1);
                Buffer right = memory.allocate(32)) {
            for (int different = 0; different < 20; different++) {
                OffHeap.putByte(right.fill(32, (byte) 1).address() + different, (byte) 2);
                for (int length = 0; length < 20; length++) {
                    assertThat(OffHeap.equal(left.address(), right.address(), length))
                            .isEqualTo(length <= different);
                }
            }
        }
    }
}
