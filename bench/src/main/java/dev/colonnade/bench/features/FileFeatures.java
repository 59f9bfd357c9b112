package dev.colonnade.bench.features;

import static dev.colonnade.SaveMode.OVERWRITE;
import static dev.colonnade.bench.features.Results.kept;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import dev.colonnade.Colonnade;
import dev.colonnade.bench.features.Sales.Sale;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The readers and writers. Java has no Parquet or Arrow, so its side of those is a file of binary fields, which for
/// Parquet is compressed with the same codec. It reads and writes a file for each core.
final class FileFeatures {
    private static final int PARTS = Runtime.getRuntime().availableProcessors();

    /// How plain Java stores some rows.
    private enum Plain {
        TEXT {
            @Override
            void write(List<Sale> sales, Path file) throws IOException {
                Files.write(file, lines(sales, Sale::note));
            }

            @Override
            List<?> read(Path file) throws IOException {
                return Files.readAllLines(file);
            }
        },
        CSV {
            @Override
            void write(List<Sale> sales, Path file) throws IOException {
                Files.write(
                        file,
                        lines(
                                sales,
                                sale -> sale.customer() + "," + sale.shop() + "," + sale.city() + "," + sale.note()
                                        + "," + sale.day() + "," + sale.price() + ","
                                        + Objects.toString(sale.tip(), "")));
            }

            @Override
            List<?> read(Path file) throws IOException {
                try (Stream<String> lines = Files.lines(file)) {
                    return lines.map(line -> line.split(",", -1))
                            .map(fields -> new Sale(
                                    Long.parseLong(fields[0]),
                                    Integer.parseInt(fields[1]),
                                    fields[2],
                                    fields[3],
                                    LocalDate.parse(fields[4]),
                                    Double.parseDouble(fields[5]),
                                    fields[6].isEmpty() ? null : Double.valueOf(fields[6])))
                            .toList();
                }
            }
        },
        BINARY {
            @Override
            void write(List<Sale> sales, Path file) throws IOException {
                writeFields(sales, Files.newOutputStream(file));
            }

            @Override
            List<?> read(Path file) throws IOException {
                return readFields(Files.newInputStream(file));
            }
        },
        COMPRESSED {
            @Override
            void write(List<Sale> sales, Path file) throws IOException {
                writeFields(sales, new ZstdOutputStream(Files.newOutputStream(file)));
            }

            @Override
            List<?> read(Path file) throws IOException {
                return readFields(new ZstdInputStream(Files.newInputStream(file)));
            }
        };

        private static void writeFields(List<Sale> sales, OutputStream file) throws IOException {
            try (var out = new DataOutputStream(new BufferedOutputStream(file))) {
                out.writeInt(sales.size());
                for (Sale sale : sales) {
                    out.writeLong(sale.customer());
                    out.writeInt(sale.shop());
                    out.writeUTF(sale.city());
                    out.writeUTF(sale.note());
                    out.writeLong(sale.day().toEpochDay());
                    out.writeDouble(sale.price());
                    out.writeDouble(Objects.requireNonNullElse(sale.tip(), Double.NaN));
                }
            }
        }

        private static List<?> readFields(InputStream file) throws IOException {
            try (var in = new DataInputStream(new BufferedInputStream(file))) {
                Sale[] sales = new Sale[in.readInt()];
                for (int row = 0; row < sales.length; row++) {
                    sales[row] = new Sale(
                            in.readLong(),
                            in.readInt(),
                            in.readUTF(),
                            in.readUTF(),
                            LocalDate.ofEpochDay(in.readLong()),
                            in.readDouble(),
                            in.readDouble());
                }
                return Arrays.asList(sales);
            }
        }

        private static Iterable<String> lines(List<Sale> sales, Function<Sale, String> line) {
            return () -> sales.stream().map(line).iterator();
        }

        abstract void write(List<Sale> sales, Path file) throws IOException;

        abstract List<?> read(Path file) throws IOException;
    }

    private interface PartWork {
        int rows(List<Sale> sales, Path file) throws IOException;
    }

    private final Catalogue<Sales> all = new Catalogue<>("file", Sales::load);

    private FileFeatures() {}

    static Catalogue<Sales> catalogue() {
        var features = new FileFeatures();
        features.add(
                "csv",
                Plain.CSV,
                (in, path) -> in.table().writeCsv(path, OVERWRITE),
                (ctx, path) -> kept(ctx.readCsv(path)));
        features.add(
                "parquet",
                Plain.COMPRESSED,
                (in, path) -> in.table().writeParquet(path, OVERWRITE),
                (ctx, path) -> kept(ctx.readParquet(path)));
        features.add(
                "arrow",
                Plain.BINARY,
                (in, path) -> in.table().writeArrow(path, OVERWRITE),
                (ctx, path) -> kept(ctx.readArrow(path)));
        features.add(
                "text",
                Plain.TEXT,
                (in, path) -> in.table().as(Sale.class).map(Sale::note).saveAsTextFile(path, OVERWRITE),
                (ctx, path) -> kept(ctx.textFile(path)));
        features.add(
                "objects",
                Plain.BINARY,
                (in, path) -> in.table().as(Sale.class).saveAsObjectFile(path, OVERWRITE),
                (ctx, path) -> kept(ctx.objectFile(path)));
        return features.all;
    }

    private void add(
            String format, Plain plain, BiConsumer<Sales, String> write, BiFunction<Colonnade, String, Long> read) {
        Catalogue.Side<Sales> ours = in -> {
            write.accept(in, in.scratch().resolve(format).toString());
            return in.list().size();
        };
        Catalogue.Side<Sales> theirs = in -> inParts(in, plain, (sales, file) -> {
            plain.write(sales, file);
            return sales.size();
        });
        all.add("write-" + format, ours, theirs);
        all.add(
                "read-" + format,
                in -> Files.exists(in.scratch().resolve(format)) ? 0 : ours.on(in) + theirs.on(in),
                in -> read.apply(in.ctx(), in.scratch().resolve(format).toString()),
                in -> inParts(in, plain, (_, file) -> plain.read(file).size()));
    }

    private static int inParts(Sales in, Plain plain, PartWork work) {
        long rows = in.list().size();
        return IntStream.range(0, PARTS)
                .parallel()
                .map(part -> {
                    try {
                        return work.rows(
                                in.list().subList((int) (rows * part / PARTS), (int) (rows * (part + 1) / PARTS)),
                                in.scratch().resolve(plain + "-" + part));
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .sum();
    }
}
