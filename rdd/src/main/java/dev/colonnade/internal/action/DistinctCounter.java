package dev.colonnade.internal.action;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// Estimates how many distinct elements it has been given: HyperLogLog, with Otmar Ertl's estimator, which needs no
/// table of corrections.
public final class DistinctCounter implements Serializable {
    /// Spark's smallest, which takes 2^32 registers there. This takes 2^30 at most.
    private static final double MIN_DEVIATION = 0.000017;

    private final byte[] registers;

    /// @param deviation the relative standard deviation of the estimate
    public DistinctCounter(double deviation) {
        this(new byte[registersFor(deviation)]);
    }

    /// Takes over the [#registers] of another counter, or a power of two of zeros.
    public DistinctCounter(byte[] registers) {
        this.registers = registers;
    }

    /// The counter's whole state, not a copy.
    public byte[] registers() {
        return registers;
    }

    public static int registersFor(double deviation) {
        if (!(deviation > MIN_DEVIATION)) {
            throw new IllegalArgumentException("relativeSD must be greater than 0.000017, not " + deviation);
        }
        return 1 << Math.clamp((int) Math.ceil(2 * Math.log(1.054 / deviation) / Math.log(2)), 4, 30);
    }

    public DistinctCounter add(@Nullable Object element) {
        return addHash(WideHashes.of(element));
    }

    /// @param hash has 64 well mixed bits
    public DistinctCounter addHash(long hash) {
        int bits = Integer.numberOfTrailingZeros(registers.length);
        int register = (int) (hash >>> (Long.SIZE - bits));
        int rank = Long.numberOfLeadingZeros((hash << bits) | 1) + 1;
        registers[register] = (byte) Math.max(registers[register], rank);
        return this;
    }

    /// Mixes all the bits, and gives different results for different words. It is a step of SplitMix64.
    public static long scramble(long word) {
        long mixed = word + 0x9E37_79B9_7F4A_7C15L;
        mixed = (mixed ^ (mixed >>> 30)) * 0xBF58_476D_1CE4_E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D0_49BB_1331_11EBL;
        return mixed ^ (mixed >>> 31);
    }

    public DistinctCounter merge(DistinctCounter other) {
        for (int register = 0; register < registers.length; register++) {
            registers[register] = (byte) Math.max(registers[register], other.registers[register]);
        }
        return this;
    }

    public long estimate() {
        double size = registers.length;
        double sum = 0;
        int empty = 0;
        for (byte rank : registers) {
            sum += rank == 0 ? 0 : Math.scalb(1.0, -rank);
            empty += rank == 0 ? 1 : 0;
        }
        return empty == registers.length
                ? 0
                : Math.round(size * size / (2 * Math.log(2)) / (sum + size * sigma(empty / size)));
    }

    /// The series x + x^2 + 2x^4 + 4x^8 + ..., which stands for the empty registers.
    private static double sigma(double x) {
        double sum = x;
        for (double power = x * x, weight = 1; sum + power * weight > sum; power *= power, weight *= 2) {
            sum += power * weight;
        }
        return sum;
    }
}
