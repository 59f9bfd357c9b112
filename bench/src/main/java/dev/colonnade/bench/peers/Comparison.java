package dev.colonnade.bench.peers;

/// A way to tell whether two engines gave the same answer.
interface Comparison {
    /// Returns the number of rows.
    ///
    /// @param subject what the message of a mismatch starts with
    /// @throws MismatchException if the answers differ
    long check(String subject, Answer first, Answer second);
}
