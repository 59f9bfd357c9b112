package dev.colonnade.internal.plan;

/// Marks an operator or action that has no effect beyond its result, opens no file, and whose work is about in
/// proportion to its rows. Before it calls a user's function it calls [Borrowed#requireWorker]. Comparators,
/// constructors and the `equals` of keys are exempt, since the job's own thread calls those anyway when it merges
/// results.
public interface SelfContained {}
