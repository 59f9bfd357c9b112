package dev.colonnade.internal.pipeline;

/// Elements that are all in one form.
public sealed interface Stretch extends Elements permits RowReader, ObjectReader {}
