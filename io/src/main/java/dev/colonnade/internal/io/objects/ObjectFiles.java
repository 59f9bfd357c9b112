package dev.colonnade.internal.io.objects;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.colonnade.internal.io.Hosts;
import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.io.Listing;
import dev.colonnade.internal.io.Location;
import dev.colonnade.internal.io.SplitScan;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.shape.Rows;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Object files, found and ready to be read, each as one partition. It holds nothing open.
public final class ObjectFiles implements Serializable {
    private static final int LONGEST_RECEIPT = 32;
    private static final Pattern RECEIPT = Pattern.compile("\\d+ parts\n");

    private final String location;
    private final List<Input> files;
    private final String allowedClasses;

    /// The elements of one file, in order. Any problem with the file is an [InputException].
    public interface Reader extends Resource {
        /// From 1 to [Batch#MAX_ROWS] rows, which the caller closes, or null at the end. Classes are looked up with the
        /// thread's context class loader.
        @Nullable
        Rows next();
    }

    private ObjectFiles(String location, List<Input> files, String allowedClasses) {
        this.location = location;
        this.files = files;
        this.allowedClasses = allowedClasses;
    }

    /// @param location a file, a folder or a glob
    /// @param allowedClasses a [java.io.ObjectInputFilter] pattern for what to read besides plain data: "" for
    ///     nothing more, and "*" for anything
    /// @throws InputException if there is no such file, or a saved folder has lost a part
    /// @throws IllegalArgumentException if the pattern is malformed
    public static ObjectFiles find(Location location, String allowedClasses) {
        // A malformed pattern fails here, and not in every task.
        var _ = new ClassFilter(allowedClasses, 0);
        Listing listing = Listing.ofSaved(location);
        List<Input> files = listing.files();
        listing.success().ifPresent(success -> requireAllParts(location, success, files.size()));
        return new ObjectFiles(location.text(), files, allowedClasses);
    }

    /// What the `_SUCCESS` file of a folder says, so that a missing part is noticed.
    public static String receipt(int parts) {
        return parts + " parts\n";
    }

    private static void requireAllParts(Location location, Input success, int found) {
        String saved;
        try (Input.Open file = success.open()) {
            saved = UTF_8.decode(file.view(0, Math.clamp(success.size(), 0, LONGEST_RECEIPT)))
                    .toString();
        }
        if (RECEIPT.matcher(saved).matches() && !saved.equals(receipt(found))) {
            throw new InputException(location + " was saved with " + saved.strip() + ", but has " + found
                    + " now. Copy or write it again, or read what is there as " + location.resolve("part-*") + ".");
        }
    }

    public List<String> hosts(int file) {
        return Hosts.storingMostOf(List.of(files.get(file)));
    }

    /// It is 0 for what a dataset without partitions saved.
    public int count() {
        return files.size();
    }

    /// For plans, such as "Objects saved/trips (12 files)".
    public String describe() {
        return SplitScan.describe("Objects", location, files);
    }

    public Reader open(int file, MemoryBudget memory) {
        Input input = files.get(file);
        try (var scope = new Scope()) {
            return scope.handOver(new ObjectFileReader(input, scope.add(input.open()), allowedClasses, memory));
        }
    }
}
