package dev.colonnade.internal.io.output;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Optional;

/// The system call that swaps two paths, which `java.nio.file` lacks.
final class AtomicExchange {
    /// Linux's `RENAME_EXCHANGE`, and also macOS's `RENAME_SWAP`.
    private static final int SWAP = 2;

    private static final int AT_FDCWD = -100;
    private static final Charset FILE_NAMES = Charset.forName(System.getProperty("sun.jnu.encoding"));

    /// Takes two paths, and returns 0 if it swapped them.
    private static final Optional<MethodHandle> CALL = onLinux().or(AtomicExchange::onMacOs);

    private AtomicExchange() {}

    private static Optional<MethodHandle> onLinux() {
        return find("renameat2", FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT, ADDRESS, JAVA_INT))
                .map(call -> MethodHandles.insertArguments(call, 4, SWAP))
                .map(call -> MethodHandles.insertArguments(call, 2, AT_FDCWD))
                .map(call -> MethodHandles.insertArguments(call, 0, AT_FDCWD));
    }

    private static Optional<MethodHandle> onMacOs() {
        return find("renamex_np", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT))
                .map(call -> MethodHandles.insertArguments(call, 2, SWAP));
    }

    private static Optional<MethodHandle> find(String name, FunctionDescriptor signature) {
        Linker linker = Linker.nativeLinker();
        return linker.defaultLookup().find(name).map(address -> linker.downcallHandle(address, signature));
    }

    /// Returns false if the system lacks the call or refuses it, as NFS does.
    static boolean swap(Path first, Path second) {
        try (var arena = Arena.ofConfined()) {
            return CALL.isPresent() && (int) CALL.get().invokeExact(cString(first, arena), cString(second, arena)) == 0;
        } catch (Throwable e) {
            throw new LinkageError("Cannot call the C library", e);
        }
    }

    private static MemorySegment cString(Path path, Arena arena) {
        return arena.allocateFrom(JAVA_BYTE, (path + "\0").getBytes(FILE_NAMES));
    }
}
