package dev.colonnade.internal.cuda.blas;

import dev.colonnade.internal.cuda.driver.CudaStream;
import dev.colonnade.internal.cuda.driver.LibraryPath;
import dev.colonnade.internal.cuda.driver.NativeLibrary;
import dev.colonnade.internal.cuda.emulator.Build;
import dev.colonnade.internal.cuda.emulator.EmulatedLibrary;
import java.nio.file.Path;
import java.util.List;

/// A cuBLAS that works on the emulator's memory and streams.
public final class FakeCublas {
    private FakeCublas() {}

    public static DenseAlgebra open(CudaStream stream) {
        return DenseAlgebra.open(new LibraryPath(List.of(library(13).getParent())), stream);
    }

    /// The handles that have been created and not destroyed.
    public static int liveHandles() {
        return NativeLibrary.load(library(13)).bind("fakeLiveHandles").invoke();
    }

    /// The library, with the name and symbol versions of NVIDIA's.
    public static Path library(int version) {
        String name = "libcublas.so." + version;
        return Build.library(
                name,
                Build.resources(FakeCublas.class, "libcublas.cpp"),
                List.of(
                        "-Wl,--default-symver,-soname," + name,
                        EmulatedLibrary.path().toString()));
    }
}
