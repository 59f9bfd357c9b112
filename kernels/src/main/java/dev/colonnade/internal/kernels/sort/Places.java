package dev.colonnade.internal.kernels.sort;

import java.util.Arrays;

/// Some places in an order.
final class Places {
    private final int[] ascending;

    Places(int[] places) {
        ascending = places.clone();
        Arrays.sort(ascending);
    }

    /// The first from `from`, or else the largest int.
    int next(int from) {
        int found = Arrays.binarySearch(ascending, from);
        int index = found >= 0 ? found : -found - 1;
        return index < ascending.length ? ascending[index] : Integer.MAX_VALUE;
    }
}
