package dev.colonnade.internal.kernels.simd;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;

/// Searches text a vector at a time. It may be loaded only where [VectorSupport#preferred] is present.
public final class VectorBytes {
    /// A mask of at most 64 lanes fits a `long`.
    private static final VectorSpecies<Byte> SPECIES =
            ByteVector.SPECIES_PREFERRED.length() > Long.SIZE ? ByteVector.SPECIES_512 : ByteVector.SPECIES_PREFERRED;

    private VectorBytes() {}

    /// Gives each of some blocks of 64 bytes a word, with a bit for each delimiter, double quote, CR and LF.
    public static void findSpecial(byte[] bytes, int from, int blocks, byte delimiter, long[] words) {
        for (int block = 0; block < blocks; block++) {
            long found = 0;
            for (int at = 0; at < Long.SIZE; at += SPECIES.length()) {
                ByteVector text = ByteVector.fromArray(SPECIES, bytes, from + block * Long.SIZE + at);
                found |= text.eq(delimiter)
                                .or(text.eq((byte) '"'))
                                .or(text.eq((byte) '\n'))
                                .or(text.eq((byte) '\r'))
                                .toLong()
                        << at;
            }
            words[block] = found;
        }
    }
}
