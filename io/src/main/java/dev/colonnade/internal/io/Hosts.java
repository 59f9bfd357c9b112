package dev.colonnade.internal.io;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/// Picks the hosts on which a split is cheapest to read.
public final class Hosts {
    /// As many as there usually are copies of a block.
    private static final int MOST = 3;

    private Hosts() {}

    /// Those that store most of the split, given the [Input#bytesByHost] of each piece.
    static List<String> storingMost(Stream<Map<String, Long>> pieces) {
        Map<String, Long> bytes = new TreeMap<>();
        pieces.forEach(piece -> piece.forEach((host, count) -> bytes.merge(host, count, Long::sum)));
        return bytes.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST)
                .map(Map.Entry::getKey)
                .toList();
    }

    /// The same for whole files.
    public static List<String> storingMostOf(List<Input> files) {
        return storingMost(files.stream().map(file -> file.bytesByHost(0, file.size())));
    }
}
