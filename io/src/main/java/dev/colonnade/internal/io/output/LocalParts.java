package dev.colonnade.internal.io.output;

import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

/// Attempts are written in one folder and renamed into another. Both are text, because a `Path` is not serializable.
record LocalParts(String location, String attempts, String output) implements Parts {
    private static final int USUAL_DIGITS = 5;

    @Override
    public Part create(int partition, String extension) {
        String name = name(partition) + extension;
        String attempt =
                name + "." + Long.toHexString(ThreadLocalRandom.current().nextLong());
        return new LocalPart(location, Path.of(attempts, attempt), Path.of(output, name));
    }

    /// After `part-99999` comes `part-a100000`, and in time `part-b1000000`, so that names sort as numbers do.
    private static String name(int partition) {
        String digits = Integer.toString(partition);
        int extra = digits.length() - USUAL_DIGITS;
        return "part-" + (extra > 0 ? Character.toString('a' + extra - 1) : "0".repeat(-extra)) + digits;
    }
}
