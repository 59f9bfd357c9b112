package dev.colonnade.bench.peers;

import dev.colonnade.bench.peers.Input.Source;
import java.util.List;
import java.util.Set;

/// A query, where it reads its rows from, and whom Colonnade races on it.
///
/// @param id selects it on the command line
record Question(String id, String title, Source source, Query query, Set<Peer> peers) {
    Question(String id, String title, Source source, Query query, Peer... peers) {
        this(id, title, source, query, Set.of(peers));
    }

    List<Input> inputs() {
        return query.datasets().stream()
                .map(dataset -> new Input(dataset, source))
                .toList();
    }
}
