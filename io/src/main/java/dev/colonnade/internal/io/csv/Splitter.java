package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.io.Words;
import dev.colonnade.internal.kernels.simd.VectorBytes;
import dev.colonnade.internal.kernels.simd.VectorSupport;
import java.util.concurrent.atomic.AtomicLong;

/// Two ways to find the bytes that can end a field. Vectors are more than twice as fast once they are compiled, and
/// until then many times slower. So a JVM starts with words, and when it has split much text a thread of its own warms
/// the vectors up, which take over only once they are the faster.
enum Splitter {
    WORDS {
        @Override
        void findSpecial(byte[] bytes, int from, int blocks, byte delimiter, long[] words) {
            long delimiters = Words.repeat(delimiter);
            for (int block = 0; block < blocks; block++) {
                long found = 0;
                for (int at = 0; at < Long.SIZE; at += Long.BYTES) {
                    long word = Words.at(bytes, from + block * Long.SIZE + at);
                    found |= Words.pack(Words.matchAny(word, delimiters, QUOTES, LINE_FEEDS, RETURNS)) << at;
                }
                words[block] = found;
            }
        }
    },
    VECTORS {
        @Override
        void findSpecial(byte[] bytes, int from, int blocks, byte delimiter, long[] words) {
            VectorBytes.findSpecial(bytes, from, blocks, delimiter, words);
        }
    };

    /// How many blocks a caller should ask for at once.
    static final int BLOCKS = 32;

    private static final long QUOTES = Words.repeat('"');
    private static final long LINE_FEEDS = Words.repeat('\n');
    private static final long RETURNS = Words.repeat('\r');

    /// Vectors save about as much on this many bytes as it costs to warm them up.
    private static final long BYTES_BEFORE_VECTORS = 1L << 30;

    private static final int CALLS_PER_RACE = 100;
    private static final int MOST_RACES = 2_000;
    private static final int WINS_IN_A_ROW = 5;

    private static final AtomicLong BYTES_SPLIT = new AtomicLong();
    private static volatile Splitter faster = WORDS;

    /// Gives each of some blocks of 64 bytes a word, with a bit for each delimiter, double quote, CR and LF.
    abstract void findSpecial(byte[] bytes, int from, int blocks, byte delimiter, long[] words);

    /// The one to use for about `bytes` more.
    static Splitter choose(int bytes) {
        long before = BYTES_SPLIT.getAndAdd(bytes);
        if (before < BYTES_BEFORE_VECTORS && before + bytes >= BYTES_BEFORE_VECTORS) {
            Thread.ofPlatform().daemon().name("colonnade-csv-warm-up").start(Splitter::race);
        }
        return faster;
    }

    private static void race() {
        if (VectorSupport.preferred().isEmpty()) {
            return;
        }
        int wins = 0;
        for (int race = 0; race < MOST_RACES && wins < WINS_IN_A_ROW; race++) {
            wins = VECTORS.nanos() < WORDS.nanos() ? wins + 1 : 0;
        }
        faster = wins == WINS_IN_A_ROW ? VECTORS : WORDS;
    }

    private long nanos() {
        byte[] text = new byte[BLOCKS * Long.SIZE];
        long[] words = new long[BLOCKS];
        long start = System.nanoTime();
        for (int call = 0; call < CALLS_PER_RACE; call++) {
            findSpecial(text, 0, BLOCKS, (byte) ',', words);
        }
        return System.nanoTime() - start;
    }
}
