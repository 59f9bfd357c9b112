package dev.colonnade.bench.peers;

import dev.colonnade.Backend;
import dev.colonnade.bench.data.DataFolder;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Colonnade and its peers. A peer starts when it is first needed.
final class Engines implements AutoCloseable {
    private final DataFolder data;
    private final int threads;
    private final Engine colonnade;
    private final Map<Peer, Engine> started = new EnumMap<>(Peer.class);

    Engines(DataFolder data, int threads) {
        this.data = data;
        this.threads = threads;
        this.colonnade = new ColonnadeEngine(Backend.AUTO, data, threads);
    }

    /// Gives Colonnade and then these peers, once the question's files exist and no engine holds any other input.
    List<Engine> readyFor(Question question, List<Peer> peers) {
        all().forEach(engine -> engine.keepOnly(question.inputs()));
        question.inputs().forEach(input -> input.file(data));
        return Stream.concat(Stream.of(colonnade), peers.stream().map(this::engine))
                .toList();
    }

    private Engine engine(Peer peer) {
        return started.computeIfAbsent(peer, _ -> peer.start(data, threads));
    }

    private Stream<Engine> all() {
        return Stream.concat(Stream.of(colonnade), started.values().stream());
    }

    @Override
    public void close() {
        all().forEach(Engine::close);
    }
}
