package dev.colonnade.internal.io.text;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.StringColumnBuilder;
import dev.colonnade.internal.io.BadValueException;
import dev.colonnade.internal.io.FileScan;
import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.io.TextInput;
import dev.colonnade.internal.io.TextWindow;
import dev.colonnade.internal.io.Utf8Validator;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads files as rows. It opens none unless their content is needed.
final class WholeTextReader implements FileScan.Reader {
    /// A string holds almost 2^30 chars, whatever they are, and no char takes less than a byte.
    private static final int LARGEST_FILE = 1_000_000_000;

    private final List<Input> files;
    private final List<Boolean> isContent;
    private final BitSet needed;
    private final boolean readsContent;
    private final MemoryBudget memory;
    private final Utf8Validator utf8 = new Utf8Validator();
    private int position;

    /// @param isContent for each column, whether it is the content rather than the path
    WholeTextReader(List<Input> files, List<Boolean> isContent, BitSet needed, MemoryBudget memory) {
        this.files = files;
        this.isContent = isContent;
        this.needed = needed;
        this.readsContent = needed.stream().anyMatch(isContent::get);
        this.memory = memory;
        for (Input file : files) {
            if (readsContent && file.size() > LARGEST_FILE) {
                throw new InputException(file.name() + " has " + file.size()
                        + " bytes, and one string can take only 1 GB. Read it by lines, with textFile.");
            }
        }
    }

    @Override
    public @Nullable Batch next() {
        if (position == files.size()) {
            return null;
        }
        List<Input> rows = takeFiles();
        try (Column paths = paths(rows);
                Column contents = contents(readsContent ? rows : List.of())) {
            return Batch.generate(
                    rows.size(),
                    isContent.size(),
                    index -> needed.get(index) ? (isContent.get(index) ? contents : paths).share() : Column.UNREAD);
        }
    }

    /// As many as fit a batch, and at least one.
    private List<Input> takeFiles() {
        int from = position;
        int limit = Math.min(files.size(), from + Batch.MAX_ROWS);
        long bytes = files.get(position++).size();
        while (position < limit && (!readsContent || bytes + files.get(position).size() <= memory.batchBytes())) {
            bytes += files.get(position++).size();
        }
        return files.subList(from, position);
    }

    private Column paths(List<Input> rows) {
        try (var paths = new StringColumnBuilder(rows.size(), memory)) {
            rows.forEach(file -> paths.append(file.qualifiedName()));
            return paths.build();
        }
    }

    private Column contents(List<Input> rows) {
        try (var contents = new StringColumnBuilder(rows.size(), memory)) {
            rows.forEach(file -> append(file, contents));
            return contents.build();
        }
    }

    private void append(Input input, StringColumnBuilder contents) {
        int start = TextWindow.textStart(TextInput.plain(input));
        byte[] text = new byte[(int) input.size() - start];
        try (Input.Open file = input.open()) {
            file.read(start, text, 0, text.length);
            utf8.check(text, 0, text.length);
        } catch (BadValueException e) {
            throw new InputException(input.name() + ": the text " + e.getMessage(), e);
        }
        contents.append(text, 0, text.length);
    }

    @Override
    public String file() {
        return position == 0 ? "" : files.get(position - 1).name();
    }

    @Override
    public void close() {}
}
