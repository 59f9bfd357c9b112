package dev.colonnade.internal.memory;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.arrow.memory.util.MemoryUtil;

/// Reads and writes by absolute address. Nothing is checked here: the caller holds the buffer and stays inside it.
///
/// Generated loops call these by name. Single values go through Arrow's accessors. A memory segment's checks made
/// scalar loops 1.5 to 3 times slower.
public final class OffHeap {
    /// The whole address space, for the Vector API and for copies to and from arrays.
    public static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private OffHeap() {}

    public static byte getByte(long address) {
        return MemoryUtil.getByte(address);
    }

    public static short getShort(long address) {
        return MemoryUtil.getShort(address);
    }

    public static int getInt(long address) {
        return MemoryUtil.getInt(address);
    }

    public static long getLong(long address) {
        return MemoryUtil.getLong(address);
    }

    /// The eight bytes at an address, with zeros for those from `end`, which are not read.
    public static long getLong(long address, long end) {
        return address + Long.BYTES <= end ? getLong(address) : getLastBytes(address, end);
    }

    private static long getLastBytes(long address, long end) {
        long bytes = 0;
        for (long at = end - 1; at >= address; at--) {
            bytes = (bytes << Byte.SIZE) | Byte.toUnsignedLong(getByte(at));
        }
        return bytes;
    }

    public static float getFloat(long address) {
        return Float.intBitsToFloat(MemoryUtil.getInt(address));
    }

    public static double getDouble(long address) {
        return Double.longBitsToDouble(MemoryUtil.getLong(address));
    }

    public static void putByte(long address, byte value) {
        MemoryUtil.putByte(address, value);
    }

    public static void putShort(long address, short value) {
        MemoryUtil.putShort(address, value);
    }

    public static void putInt(long address, int value) {
        MemoryUtil.putInt(address, value);
    }

    public static void putLong(long address, long value) {
        MemoryUtil.putLong(address, value);
    }

    public static void putFloat(long address, float value) {
        MemoryUtil.putInt(address, Float.floatToRawIntBits(value));
    }

    public static void putDouble(long address, double value) {
        MemoryUtil.putLong(address, Double.doubleToRawLongBits(value));
    }

    public static void fill(long address, long bytes, byte value) {
        MemoryUtil.setMemory(address, bytes, value);
    }

    /// The ranges must not overlap. A short one, as most strings are, is copied as its first and last words.
    public static void copy(long source, long target, long bytes) {
        if (bytes > 2 * Long.BYTES || bytes <= 0) {
            MemoryUtil.copyMemory(source, target, bytes);
        } else if (bytes >= Long.BYTES) {
            putLong(target, getLong(source));
            putLong(target + bytes - Long.BYTES, getLong(source + bytes - Long.BYTES));
        } else if (bytes >= Integer.BYTES) {
            putInt(target, getInt(source));
            putInt(target + bytes - Integer.BYTES, getInt(source + bytes - Integer.BYTES));
        } else {
            putByte(target, getByte(source));
            putByte(target + bytes / 2, getByte(source + bytes / 2));
            putByte(target + bytes - 1, getByte(source + bytes - 1));
        }
    }

    public static void copy(byte[] source, int offset, long target, int bytes) {
        Objects.checkFromIndexSize(offset, bytes, source.length);
        MemoryUtil.copyToMemory(source, offset, target, bytes);
    }

    public static void copy(long source, byte[] target, int offset, int bytes) {
        Objects.checkFromIndexSize(offset, bytes, target.length);
        MemoryUtil.copyFromMemory(source, target, offset, bytes);
    }

    public static byte[] toArray(long address, int bytes) {
        byte[] array = new byte[bytes];
        copy(address, array, 0, bytes);
        return array;
    }

    /// A view for channels and checksums.
    public static ByteBuffer asByteBuffer(long address, long bytes) {
        return MEMORY.asSlice(address, bytes).asByteBuffer();
    }

    /// Whether two ranges hold the same bytes. Written for short ranges, where a library call costs more than it saves.
    public static boolean equal(long left, long right, int bytes) {
        int at = 0;
        for (; at + Long.BYTES < bytes; at += Long.BYTES) {
            if (getLong(left + at) != getLong(right + at)) {
                return false;
            }
        }
        return lastWord(left, bytes) == lastWord(right, bytes);
    }

    /// A word that tells apart the last 8 bytes, or all if there are fewer, of ranges of one length.
    public static long lastWord(long address, int bytes) {
        if (bytes >= Long.BYTES) {
            return getLong(address + bytes - Long.BYTES);
        }
        if (bytes >= Integer.BYTES) {
            return ((long) getInt(address) << Integer.SIZE)
                    ^ Integer.toUnsignedLong(getInt(address + bytes - Integer.BYTES));
        }
        long word = 0;
        for (int at = 0; at < bytes; at++) {
            word = (word << Byte.SIZE) | Byte.toUnsignedLong(getByte(address + at));
        }
        return word;
    }
}
