package dev.colonnade.internal.io.csv;

/// Finds the first record of a split, without reading the file from its start.
///
/// A line starts either a record or the rest of a quoted field. Both readings are tried on a line near the split:
///
/// - If one is malformed, the other is true. In most files the next quote, or the lack of any within the longest
///   record, rules out the quoted reading at once.
/// - If both end a record at the same offset, one starts there whichever is true.
/// - Otherwise an earlier line is tried, and in the end the file's first record, which is certain.
///
/// A reading that is both malformed and true means a malformed file, and the split that holds that record fails.
final class RecordStarts {
    private static final long UNKNOWN = Long.MAX_VALUE;
    private static final long FIRST_STEP_BACK = 256;

    private final RecordScanner scanner;

    private RecordStarts(RecordScanner scanner) {
        this.scanner = scanner;
    }

    /// Leaves `scanner` at the first record that starts at or after `from`, or at or past `to` if none does before
    /// that.
    ///
    /// @param dataStart the offset of the first record
    static void seek(RecordScanner scanner, long dataStart, long from, long to) {
        long target = from <= dataStart ? dataStart : scanner.lineStart(from, to);
        if (from <= dataStart || target == to) {
            scanner.seek(target);
            return;
        }
        var starts = new RecordStarts(scanner);
        long known = starts.certainStart(target);
        for (long back = FIRST_STEP_BACK; known > target; back *= 4) {
            known = target - back <= dataStart
                    ? dataStart
                    : starts.certainStart(scanner.lineStart(target - back, target));
        }
        starts.skipRecords(known, target);
    }

    /// An offset at or after the start of a line at which a record surely starts, or [#UNKNOWN].
    private long certainStart(long line) {
        long endIfQuoted;
        try {
            scanner.seekInsideQuotes(line);
            scanner.scan(1, Long.MAX_VALUE);
            endIfQuoted = scanner.offset();
        } catch (MalformedRecord _) {
            return line;
        }
        try {
            return skipRecords(line, endIfQuoted) == endIfQuoted ? endIfQuoted : UNKNOWN;
        } catch (MalformedRecord _) {
            return endIfQuoted;
        }
    }

    /// Passes the records that start from `from` up to `to`, and returns the offset after them.
    private long skipRecords(long from, long to) {
        scanner.seek(from);
        while (scanner.offset() < to) {
            scanner.scan(Integer.MAX_VALUE, to);
        }
        return scanner.offset();
    }
}
