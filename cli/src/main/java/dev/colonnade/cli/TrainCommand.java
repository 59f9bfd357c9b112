package dev.colonnade.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/// Does a little of what users do most, while the launcher has the JVM record its start-up cache.
@Command(name = "train", hidden = true)
final class TrainCommand implements Callable<Integer> {
    private static final String TRIPS = """
            city,day,fare,seats,paid,booked
            Oslo,2024-01-31,12.5,2,true,2024-01-30 10:00:00
            "Lima",2024-02-01,,1,false,2024-01-30 11:30:00
            """;

    private static final List<String> QUERIES = List.of(
            "SELECT * FROM FILE WHERE city LIKE 'O%' OR fare > 1.5 AND seats IN (1, 2) LIMIT 5",
            "SELECT count(*), count(DISTINCT city), min(day), max(fare) FROM FILE WHERE day > DATE '2024-01-01'",
            "SELECT city, count(*) AS n, sum(seats), round(avg(fare), 2) FROM FILE GROUP BY city ORDER BY n DESC, 1",
            "SELECT a.city, b.fare * 2 FROM FILE a JOIN FILE b ON a.seats = b.seats ORDER BY 2 LIMIT 1");

    @Parameters
    private String job = "";

    @Override
    public Integer call() throws IOException {
        Path file = Files.writeString(Files.createTempFile("colonnade", ".csv"), TRIPS);
        try {
            List<List<String>> commands = new ArrayList<>(List.of(
                    List.of("run", job), List.of("schema", file.toString()), List.of("describe", file.toString())));
            QUERIES.forEach(query -> commands.add(List.of(
                    "query", query.replace("FILE", "'" + file.toString().replace("'", "''") + "'"))));
            int status = 0;
            for (int index = 0; index < commands.size(); index++) {
                var streams = new Streams(
                        OutputStream.nullOutputStream(),
                        index % 2 == 0 ? Streams.Kind.TERMINAL : Streams.Kind.PIPE,
                        false);
                status |= Main.execute(streams, commands.get(index).toArray(String[]::new));
            }
            return status;
        } finally {
            Files.delete(file);
        }
    }
}
