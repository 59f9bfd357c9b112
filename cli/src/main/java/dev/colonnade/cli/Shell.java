package dev.colonnade.cli;

import dev.colonnade.Colonnade;

/// The part of `colonnade shell` that runs in the JVM of the snippets.
public final class Shell {
    private Shell() {}

    /// A context with the command's flags, which closes when the shell ends.
    public static Colonnade open() throws ReflectiveOperationException {
        Main.loadRequestedModule();
        Colonnade context = ContextOptions.fromProperties().open();
        Runtime.getRuntime().addShutdownHook(new Thread(context::close));
        return context;
    }
}
