package dev.colonnade.internal.plan;

/// Marks an operator or action that has no effect beyond its result, opens no file, and whose work is about in
/// proportion to its rows. Where it has to call a user's function, it first calls [Borrowed#requireWorker].
public interface SelfContained {}
