package dev.colonnade.internal.io.objects;

import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.io.InputException;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/// The outer layer of an object file, which notices damage before anything looks at the content.
///
/// ```
/// file   = MAGIC  version:int  frame*  frameCount:long  MAGIC
/// frame  = block(length of shape:int, length of batch:int)  block(shape)  block(batch)
/// block  = bytes  CRC-32C of the frame's number:long and those bytes
/// ```
///
/// Numbers are big-endian. Lengths have a checksum of their own, so a damaged one never sizes an array.
final class Frames {
    private static final int VERSION = 1;

    /// No text starts so, and a transfer that changes line ends or drops high bits spoils it.
    private static final byte[] MAGIC = {(byte) 0x89, 'C', 'O', 'L', 'O', 'B', 'J', '\n'};

    private static final byte[] SEQUENCE_FILE = {'S', 'E', 'Q'};
    private static final int HEADER_BYTES = MAGIC.length + Integer.BYTES;
    private static final int END_BYTES = Long.BYTES + MAGIC.length;

    private Frames() {}

    /// @param shape what [StoredShape] wrote
    /// @param batch what [BatchBytes] wrote
    @SuppressWarnings("ArrayRecordComponent") // Frames are never compared.
    record Frame(byte[] shape, byte[] batch) {}

    private static int checksum(long frame, byte[] bytes) {
        var crc = new CRC32C();
        crc.update(ByteBuffer.allocate(Long.BYTES).putLong(0, frame));
        crc.update(bytes);
        return (int) crc.getValue();
    }

    static final class Writer {
        private final DataOutputStream target;
        private long count;

        Writer(OutputStream stream) throws IOException {
            target = new DataOutputStream(stream);
            target.write(MAGIC);
            target.writeInt(VERSION);
        }

        void write(Frame frame) throws IOException {
            var lengths = ByteBuffer.allocate(2 * Integer.BYTES);
            writeBlock(lengths.putInt(frame.shape.length)
                    .putInt(frame.batch.length)
                    .array());
            writeBlock(frame.shape);
            writeBlock(frame.batch);
            count++;
        }

        private void writeBlock(byte[] bytes) throws IOException {
            target.write(bytes);
            target.writeInt(checksum(count, bytes));
        }

        void finish() throws IOException {
            target.writeLong(count);
            target.write(MAGIC);
            target.flush();
        }
    }

    /// Checks both ends of the file at once, so that even a job that wants one row learns of a missing tail.
    static final class Reader {
        private final Input input;
        private final Input.Open file;
        private final long end;
        private long position = HEADER_BYTES;
        private long count;

        /// Borrows `file`.
        Reader(Input input, Input.Open file) {
            this.input = input;
            this.file = file;
            this.end = input.size() - END_BYTES;
            requireKind();
            if (input.size() >= HEADER_BYTES) {
                requireVersion();
            }
            if (end < HEADER_BYTES || !Arrays.equals(bytes(end + Long.BYTES, MAGIC.length), MAGIC)) {
                throw new InputException(input.name()
                        + " is cut short: it does not end as an object file does. Copy or write it again.");
            }
        }

        private void requireKind() {
            byte[] head = bytes(0, (int) Math.min(MAGIC.length, input.size()));
            if (Arrays.equals(Arrays.copyOf(head, SEQUENCE_FILE.length), SEQUENCE_FILE)) {
                throw new InputException(input.name() + " is a Hadoop SequenceFile, as Spark's object files are."
                        + " Have Spark save the data as Parquet, and read that.");
            }
            if (!Arrays.equals(head, Arrays.copyOf(MAGIC, head.length))) {
                throw new InputException(
                        input.name()
                                + " is not an object file. Name only what saveAsObjectFile wrote, and read text with textFile.");
            }
        }

        private void requireVersion() {
            int version = ByteBuffer.wrap(bytes(MAGIC.length, Integer.BYTES)).getInt();
            if (version != VERSION) {
                throw new InputException(input.name() + " has format version " + version + ", and this release reads "
                        + VERSION + ". Unless the file is damaged, a newer release of Colonnade reads it.");
            }
        }

        @Nullable
        Frame next() {
            if (position == end) {
                if (ByteBuffer.wrap(bytes(end, Long.BYTES)).getLong() != count) {
                    throw damaged("the number of frames is wrong");
                }
                return null;
            }
            var lengths = ByteBuffer.wrap(block(2 * Integer.BYTES));
            var frame = new Frame(block(lengths.getInt()), block(lengths.getInt()));
            count++;
            return frame;
        }

        private byte[] block(int length) {
            if (length < 0 || length > end - position - Integer.BYTES) {
                throw damaged("the frame at byte " + position + " runs past the end");
            }
            byte[] bytes = bytes(position, length);
            if (ByteBuffer.wrap(bytes(position + length, Integer.BYTES)).getInt() != checksum(count, bytes)) {
                throw damaged("the " + length + " bytes from byte " + position + " do not match their checksum");
            }
            position += length + (long) Integer.BYTES;
            return bytes;
        }

        private byte[] bytes(long from, int length) {
            byte[] bytes = new byte[length];
            file.read(from, bytes, 0, length);
            return bytes;
        }

        private InputException damaged(String problem) {
            return new InputException(input.name() + " is damaged: " + problem + ". Copy or write it again.");
        }
    }
}
