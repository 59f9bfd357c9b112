package dev.colonnade.internal.io.output;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;

/// A finished attempt at a part. A task returns it, and it is published only if the driver accepts that task's result.
///
/// @param name the part's name in the output. Names sort in partition order.
/// @param attempt where the bytes are meanwhile, among all attempts
public record Written(String name, String attempt) implements Serializable {
    private static final int USUAL_DIGITS = 5;

    /// Names a new attempt. After `part-99999` comes `part-a100000`, and in time `part-b1000000`.
    public static Written next(int partition, String extension) {
        String digits = Integer.toString(partition);
        int extra = digits.length() - USUAL_DIGITS;
        String name =
                "part-" + (extra > 0 ? Character.toString('a' + extra - 1) : "0".repeat(-extra)) + digits + extension;
        return new Written(name, name + "." + UUID.randomUUID());
    }

    public static List<Written> inOrder(List<Written> parts) {
        return parts.stream().sorted(Comparator.comparing(Written::name)).toList();
    }
}
