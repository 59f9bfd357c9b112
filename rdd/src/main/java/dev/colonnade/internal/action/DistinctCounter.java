package dev.colonnade.internal.action;

import dev.colonnade.internal.column.HashChains;
import dev.colonnade.internal.kernels.partition.KeyHash;
import dev.colonnade.internal.shape.RecordType;
import java.io.Serializable;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/// Estimates how many distinct elements it has been given: HyperLogLog, with Otmar Ertl's estimator, which needs no
/// table of corrections.
public final class DistinctCounter implements Serializable {
    /// Spark's smallest, which takes 2^32 registers there. This takes 2^30 at most.
    private static final double MIN_DEVIATION = 0.000017;

    private final byte[] registers;

    /// @param deviation the relative standard deviation of the estimate
    public DistinctCounter(double deviation) {
        int bits = (int) Math.ceil(2 * Math.log(1.054 / checked(deviation)) / Math.log(2));
        registers = new byte[1 << Math.clamp(bits, 4, 30)];
    }

    /// Takes over the [#registers] of another counter, or a power of two of zeros.
    public DistinctCounter(byte[] registers) {
        this.registers = registers;
    }

    /// The counter's whole state, not a copy.
    public byte[] registers() {
        return registers;
    }

    public static double checked(double deviation) {
        if (!(deviation > MIN_DEVIATION)) {
            throw new IllegalArgumentException("relativeSD must be greater than 0.000017, not " + deviation);
        }
        return deviation;
    }

    public DistinctCounter add(@Nullable Object element) {
        return addHash(fingerprint(element));
    }

    /// @param hash has 64 well mixed bits
    public DistinctCounter addHash(long hash) {
        int bits = Integer.numberOfTrailingZeros(registers.length);
        int register = (int) (hash >>> (Long.SIZE - bits));
        int rank = Long.numberOfLeadingZeros((hash << bits) | 1) + 1;
        registers[register] = (byte) Math.max(registers[register], rank);
        return this;
    }

    /// `hashCode` has too few bits, and collides too readily on longs, strings and records.
    private static long fingerprint(@Nullable Object element) {
        long hash = 0;
        switch (element) {
            case Long number -> hash = number;
            case Double number -> hash = Double.doubleToLongBits(number);
            case String text -> {
                for (int at = 0; at < text.length(); at++) {
                    hash = HashChains.mix(hash + 1, text.charAt(at));
                }
            }
            case Record record
            when RecordType.of(record.getClass()).hasImplicitEquality() -> {
                RecordType type = RecordType.of(record.getClass());
                for (int index = 0; index < type.components().size(); index++) {
                    hash = HashChains.mix(hash, fingerprint(type.get(record, index)));
                }
            }
            case List<?> list -> {
                for (Object item : list) {
                    hash = HashChains.mix(hash, fingerprint(item));
                }
            }
            case null -> hash = Long.MIN_VALUE;
            default -> hash = element.getClass().isArray() ? element.hashCode() : KeyHash.of(element);
        }
        return scramble(hash);
    }

    /// Mixes all the bits, and gives different results for different words.
    public static long scramble(long word) {
        return new SplittableRandom(word).nextLong();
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
