package dev.colonnade.internal.shape;

import java.util.Set;

/// The exceptions among the methods of the JDK's immutable classes, which are otherwise pure.
public final class JdkEffects {
    private static final Set<String> READ_THE_WORLD =
            Set.of("dateNow", "getBoolean", "getInteger", "getLong", "now", "random", "systemDefault");
    private static final Set<String> FILL_AN_ARRAY = Set.of("getBytes", "getChars", "toChars");
    private static final Set<String> CALL_BACK = Set.of("formatTo", "query", "requireNonNullElseGet", "transform");

    private JdkEffects() {}

    /// Whether a second call of a method with this name could give another result, or be noticed.
    public static boolean hasEffect(String method) {
        return READ_THE_WORLD.contains(method) || FILL_AN_ARRAY.contains(method) || CALL_BACK.contains(method);
    }
}
