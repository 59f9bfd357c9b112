package dev.colonnade.internal.io.arrow;

import dev.colonnade.internal.arrow.ArrayData.Span;
import dev.colonnade.internal.memory.OffHeap;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/// Decompresses an LZ4 frame. Arrow's own writer lets a block refer to those before it, which lz4-java refuses.
final class Lz4Frame {
    private static final int MAGIC = 0x184D2204;
    private static final int HAS_BLOCK_CHECKSUMS = 1 << 4;
    private static final int HAS_CONTENT_SIZE = 1 << 3;
    private static final int SHORTEST_MATCH = 4;

    /// Half of a token, and the value of it that says that more bytes of a length follow.
    private static final int NIBBLE = 0xF;

    private final ByteBuffer source;
    private final Span target;
    private long written;

    private Lz4Frame(Span source, Span target) {
        this.source = OffHeap.asByteBuffer(source.address(), source.bytes()).order(ByteOrder.LITTLE_ENDIAN);
        this.target = target;
    }

    /// Returns how many bytes it wrote. It stays inside both spans, and throws if the frame would have it leave them.
    static long decompress(Span source, Span target) {
        var frame = new Lz4Frame(source, target);
        frame.readBlocks(source.address());
        return frame.written;
    }

    private void readBlocks(long address) {
        Ipc.require(source.getInt() == MAGIC, "A buffer is not an LZ4 frame");
        int flags = source.get();
        // The largest block's size, perhaps the content's, and a checksum of the header.
        skip((flags & HAS_CONTENT_SIZE) == 0 ? 2 : 2 + Long.BYTES);
        for (int size = source.getInt(); size != 0; size = source.getInt()) {
            if (size < 0) {
                copyLiterals(address, size & Integer.MAX_VALUE);
            } else {
                readSequences(address, Math.addExact(source.position(), size));
            }
            skip((flags & HAS_BLOCK_CHECKSUMS) == 0 ? 0 : Integer.BYTES);
        }
    }

    /// Each sequence is some literal bytes and then a match, except that a block's last one has no match.
    private void readSequences(long address, int end) {
        while (source.position() < end) {
            int token = Byte.toUnsignedInt(source.get());
            copyLiterals(address, length(token >> 4));
            if (source.position() < end) {
                int distance = Short.toUnsignedInt(source.getShort());
                copyMatch(distance, SHORTEST_MATCH + length(token & NIBBLE));
            }
        }
    }

    private long length(int nibble) {
        long length = nibble;
        for (int more = nibble == NIBBLE ? 0xFF : 0; more == 0xFF; length += more) {
            more = Byte.toUnsignedInt(source.get());
        }
        return length;
    }

    private void copyLiterals(long address, long count) {
        Ipc.require(count <= source.remaining() && count <= target.bytes() - written, "An LZ4 block is too long");
        OffHeap.copy(address + source.position(), target.address() + written, count);
        skip((int) count);
        written += count;
    }

    /// A match may overlap what it writes. Each pass then doubles how much there is to copy from.
    private void copyMatch(int distance, long count) {
        Ipc.require(
                distance > 0 && distance <= written && count <= target.bytes() - written,
                "An LZ4 match is out of range");
        long start = written - distance;
        for (long end = written + count; written < end; ) {
            long step = Math.min(written - start, end - written);
            OffHeap.copy(target.address() + start, target.address() + written, step);
            written += step;
        }
    }

    private void skip(int bytes) {
        source.position(source.position() + bytes);
    }
}
