package dev.colonnade.internal.spark.executor;

import java.io.Serializable;

/// The bytes that a context has on one executor.
public record Usage(String executor, long memory, long disk) implements Serializable {}
