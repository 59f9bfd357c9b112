/// Colonnade against other engines, on the same data, threads and questions. To add a question, list it in
/// `Questions`. To add an engine, implement `Engine` and list it in `Peer`.
@NullMarked
package dev.colonnade.bench.peers;

import org.jspecify.annotations.NullMarked;
