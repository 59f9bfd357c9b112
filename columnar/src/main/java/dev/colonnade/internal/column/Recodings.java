package dev.colonnade.internal.column;

import org.jspecify.annotations.Nullable;

/// Says which dictionary the codes of another can be translated to, so that pieces of both can be joined as codes.
@FunctionalInterface
public interface Recodings {
    /// Codes are joined only if they are of one dictionary already.
    Recodings NONE = entries -> new Recoding(entries, null);

    /// @param codes the code in `target` of each entry, or null if the dictionary is `target` itself
    @SuppressWarnings("ArrayRecordComponent")
    record Recoding(StringColumn target, int @Nullable [] codes) {}

    Recoding of(StringColumn entries);
}
