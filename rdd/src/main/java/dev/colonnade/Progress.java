package dev.colonnade;

/// How far the stages that are running have got. Both numbers start again with each stage, and are 0 between jobs.
public record Progress(long tasksDone, long tasksTotal) {}
