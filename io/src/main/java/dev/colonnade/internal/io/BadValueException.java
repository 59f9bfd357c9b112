package dev.colonnade.internal.io;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.DataType;
import java.util.Locale;

/// A value that its column cannot take. The reader that catches it knows the place, and makes an [InputException].
public final class BadValueException extends RuntimeException {
    /// @param problem what follows the value in a message, such as "is not a number. Declare it as String."
    public BadValueException(String problem) {
        super(problem, null, false, false);
    }

    /// The message's first sentence, which leaves out the remedy.
    public String problem() {
        String message = requireNonNull(getMessage());
        return message.substring(0, (message + " ").indexOf(". ") + 1);
    }

    public static BadValueException outOfRange(DataType type) {
        String wider = type == DataType.LONG ? "double" : "long";
        return new BadValueException(
                "is out of range for " + type.name().toLowerCase(Locale.ROOT) + ". Declare it as " + wider + ".");
    }
}
