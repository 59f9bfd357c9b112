package dev.colonnade.internal.io.text;

import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.io.PlannedText;
import dev.colonnade.internal.io.TextInput;
import dev.colonnade.internal.io.TextWindow;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Scope;
import java.util.BitSet;

/// @param start the offset of the first line
/// @param width how many columns were requested, each of which is the line
record TextFile(TextInput text, int start, int width) implements PlannedText {
    @Override
    public BatchReader open(long from, long to, BitSet needed, MemoryBudget memory) {
        try (var scope = new Scope()) {
            return scope.handOver(new LineReader(
                    this, scope.add(new TextWindow(text, LineReader.LONGEST_LINE)), from, textEnd(to), needed, memory));
        }
    }
}
