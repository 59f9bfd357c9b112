package dev.colonnade.bench.peers;

import java.io.IOException;

/// A peer in another process could not answer.
final class PeerFailedException extends RuntimeException {
    PeerFailedException(String what, IOException cause) {
        super(what + ": " + cause.getMessage(), cause);
    }
}
