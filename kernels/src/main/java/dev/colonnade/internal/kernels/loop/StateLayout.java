package dev.colonnade.internal.kernels.loop;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Expr;
import java.util.Arrays;
import java.util.List;

/// Where the fields of an accumulator lie. They are packed without padding, since the size of a large table decides how
/// much of it stays in the cache.
///
/// @param fields numbers of four or eight bytes
public record StateLayout(List<DataType> fields) {
    public static StateLayout of(List<Expr> fields) {
        return new StateLayout(Lists.map(fields, field -> field.type().storage()));
    }

    /// The bytes before a field.
    public int offset(int field) {
        int bytes = 0;
        for (int earlier = 0; earlier < field; earlier++) {
            bytes += fields.get(earlier).width();
        }
        return bytes;
    }

    /// The bytes from one accumulator to the next.
    public int stride() {
        return offset(fields.size());
    }

    /// The bits of each field of the accumulator at an address.
    public long[] read(long accumulator) {
        long[] state = new long[fields.size()];
        Arrays.setAll(state, field -> fields.get(field).read(accumulator + offset(field), 0));
        return state;
    }

    public void write(long accumulator, int field, long bits) {
        fields.get(field).write(accumulator + offset(field), 0, bits);
    }
}
