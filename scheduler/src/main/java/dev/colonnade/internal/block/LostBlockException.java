package dev.colonnade.internal.block;

import dev.colonnade.internal.spill.DamagedSpillException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A block that a task needs has gone or is damaged. That is no fault of the task, which can run again.
public final class LostBlockException extends RuntimeException {
    private final @Nullable BlockId block;
    private final boolean isInsideElement;

    public LostBlockException(BlockId block, String message) {
        super(message);
        this.isInsideElement = false;
        this.block = block;
    }

    LostBlockException(@Nullable BlockId block, DamagedSpillException damage) {
        this(block, damage, false);
    }

    private LostBlockException(@Nullable BlockId block, DamagedSpillException damage, boolean isInsideElement) {
        super(damage.getMessage(), damage);
        this.isInsideElement = isInsideElement;
        this.block = block;
    }

    /// Empty for a task's own scratch block.
    public Optional<BlockId> block() {
        return Optional.ofNullable(block);
    }

    /// Whether the damage is in a file that an element has to itself, such as a huge group. Any block of the
    /// lineage may hold that element.
    public boolean isInsideElement() {
        return isInsideElement;
    }

    /// The loss behind a failure, which may have passed through the user's code and been wrapped there.
    public static Optional<LostBlockException> behind(Throwable failure) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable cause = failure; cause != null && seen.add(cause); cause = cause.getCause()) {
            if (cause instanceof LostBlockException loss) {
                return Optional.of(loss);
            }
            if (cause instanceof DamagedSpillException damage) {
                return Optional.of(new LostBlockException(null, damage, true));
            }
        }
        return Optional.empty();
    }
}
