package dev.colonnade.internal.ml.step;

/// The 32-bit MurmurHash3 for x86, after `length` bytes.
///
/// @param pending the bytes since the last block of four
record Murmur3(int state, int pending, int length) {
    static Murmur3 seeded(int seed) {
        return new Murmur3(seed, 0, 0);
    }

    Murmur3 then(byte[] bytes, int from, int to) {
        int hash = state;
        int block = pending;
        int count = length;
        for (int at = from; at < to; at++) {
            block |= Byte.toUnsignedInt(bytes[at]) << (Byte.SIZE * (count & 3));
            if ((++count & 3) == 0) {
                hash = Integer.rotateLeft(hash ^ scramble(block), 13) * 5 + 0xE6546B64;
                block = 0;
            }
        }
        return new Murmur3(hash, block, count);
    }

    int finish() {
        int hash = state ^ scramble(pending) ^ length;
        hash = (hash ^ (hash >>> 16)) * 0x85EBCA6B;
        hash = (hash ^ (hash >>> 13)) * 0xC2B2AE35;
        return hash ^ (hash >>> 16);
    }

    private static int scramble(int block) {
        return Integer.rotateLeft(block * 0xCC9E2D51, 15) * 0x1B873593;
    }
}
