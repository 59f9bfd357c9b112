package dev.colonnade.internal.plan;

import dev.colonnade.internal.kernels.UserCodeException;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.thread.Borrowed;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/// Calls users' code, and marks what it throws as theirs.
public final class UserCode {
    private UserCode() {}

    public static <T extends @Nullable Object> T call(Callable<T> code) {
        Borrowed.requireWorker();
        try {
            return code.call();
        } catch (Throwable e) {
            throw failure(e);
        }
    }

    /// A user's resource as one of the engine's.
    public static Resource closing(AutoCloseable resource) {
        return () -> call(() -> {
            resource.close();
            return resource;
        });
    }

    /// What an earlier step threw may only be passing through, as when a function reads its input from an iterator.
    public static UserCodeException failure(Throwable thrown) {
        return thrown instanceof UserCodeException marked ? marked : new UserCodeException(thrown);
    }
}
