package dev.colonnade.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.util.Optional;

/// Returns the pages of freed buffers to the operating system. Not safe to share between threads.
///
/// glibc keeps them for the arena of the thread that allocated them. As sizes and threads change, that lets the process
/// grow to three times the budget. It takes two remedies: trimming leaves the end of each arena alone, which is where
/// large buffers lie, and a small buffer has no page to itself. With any other C library this does nothing.
final class FreedPages {
    private static final long LARGE_BUFFER = 64 << 10;
    private static final long LEAST_BYTES_BETWEEN_TRIMS = 1 << 20;
    private static final int TRIMS_PER_LIMIT = 32;

    private final long bytesBetweenTrims;
    private long untrimmed;

    FreedPages(long limit) {
        bytesBetweenTrims = Math.max(LEAST_BYTES_BETWEEN_TRIMS, limit / TRIMS_PER_LIMIT);
    }

    /// Call just before a buffer is freed. Its content is lost.
    void giveBack(long address, long bytes) {
        if (bytes >= LARGE_BUFFER) {
            Glibc.LINKED.ifPresent(glibc -> glibc.discard(address, bytes));
            return;
        }
        untrimmed += bytes;
        if (untrimmed >= bytesBetweenTrims) {
            untrimmed = 0;
            Glibc.LINKED.ifPresent(Glibc::trim);
        }
    }

    /// Linked on first use, since that takes longer than a small job.
    private record Glibc(MethodHandle madvise, MethodHandle mallocTrim, MethodHandle getpagesize) {
        private static final int MADV_DONTNEED = 4;

        static final Optional<Glibc> LINKED = Linker.nativeLinker()
                .defaultLookup()
                .find("gnu_get_libc_version")
                .map(_ -> new Glibc(
                        link("madvise", FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_INT)),
                        link("malloc_trim", FunctionDescriptor.ofVoid(JAVA_LONG)),
                        link("getpagesize", FunctionDescriptor.of(JAVA_INT))));

        private static MethodHandle link(String name, FunctionDescriptor signature) {
            Linker linker = Linker.nativeLinker();
            return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), signature);
        }

        /// Only whole pages: the first and the last also hold other people's bytes.
        void discard(long address, long bytes) {
            try {
                long pageSize = (int) getpagesize.invokeExact();
                long start = (address + pageSize - 1) & -pageSize;
                long end = (address + bytes) & -pageSize;
                madvise.invokeExact(start, end - start, MADV_DONTNEED);
            } catch (Throwable e) {
                throw new LinkageError("madvise", e);
            }
        }

        void trim() {
            try {
                mallocTrim.invokeExact(0L);
            } catch (Throwable e) {
                throw new LinkageError("malloc_trim", e);
            }
        }
    }
}
