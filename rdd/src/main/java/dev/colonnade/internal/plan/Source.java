package dev.colonnade.internal.plan;

/// An operator without inputs.
public interface Source extends Operator {
    int partitions();
}
