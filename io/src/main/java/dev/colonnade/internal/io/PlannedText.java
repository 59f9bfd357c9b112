package dev.colonnade.internal.io;

/// A file of lines, which can be cut anywhere if it is plain, and otherwise nowhere.
public interface PlannedText extends PlannedFile {
    TextInput text();

    @Override
    default Input input() {
        return text().file();
    }

    @Override
    default long roughRows() {
        return text().roughBytes() / 16;
    }

    @Override
    default long cutNear(long offset) {
        return text().isPlain() ? offset : 0;
    }

    /// Where the text ends for a range that ends at `to` in the file.
    default long textEnd(long to) {
        return text().isPlain() ? to : text().end();
    }
}
