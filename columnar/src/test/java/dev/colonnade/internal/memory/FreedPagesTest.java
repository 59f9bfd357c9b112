package dev.colonnade.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.colonnade.internal.testing.BudgetedTest;
import java.lang.foreign.Linker;
import org.junit.jupiter.api.Test;

class FreedPagesTest extends BudgetedTest {
    @Test
    void discardsTheWholePagesInsideABufferAndNoByteOutside() {
        assumeTrue(
                Linker.nativeLinker()
                        .defaultLookup()
                        .find("gnu_get_libc_version")
                        .isPresent(),
                "needs glibc");
        int size = 1 << 18;
        try (Buffer around = memory.allocate(4L * size).fill(4L * size, (byte) 7)) {
            long address = around.address() + size + 100;
            new FreedPages(0).giveBack(address, size);
            assertThat(OffHeap.getByte(address + size / 2)).isZero();
            assertThat(OffHeap.toArray(address - size, size)).containsOnly(7);
            assertThat(OffHeap.toArray(address + size, size)).containsOnly(7);
        }
    }
}
