package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/// Dictionaries that each stand for several others, whose pieces are about to be joined many times over.
public final class MergedDictionaries implements Recodings, Resource {
    private final Map<StringColumn, Recoding> recodings = new HashMap<>();
    private final Scope targets = new Scope();

    /// Gives these dictionaries one target, unless they have one from before.
    public void merge(Collection<StringColumn> dictionaries, MemoryBudget memory) {
        try (var interner = new StringInterner(memory)) {
            Map<StringColumn, int[]> codes = new HashMap<>();
            for (StringColumn entries : dictionaries) {
                try (FixedColumn interned = interner.encode(entries)) {
                    codes.put(entries, interned.toInts(new int[entries.length()]));
                }
            }
            StringColumn target = targets.add(interner.entries());
            codes.forEach((entries, translation) -> recodings.putIfAbsent(entries, new Recoding(target, translation)));
        }
    }

    @Override
    public Recoding of(StringColumn entries) {
        Recoding known = recodings.get(entries);
        return known != null ? known : NONE.of(entries);
    }

    @Override
    public void close() {
        targets.close();
    }
}
