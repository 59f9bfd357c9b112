package dev.colonnade.internal.kernels.heap;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/// Says what a function does to an ASCII string, which is its first argument. It is not called on a column of those.
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface OnAscii {
    Effect value();

    enum Effect {
        /// It returns the string as it is.
        KEEPS,

        /// It makes the letters small.
        LOWERS,

        /// It makes the letters capitals.
        RAISES,

        /// It returns the number of bytes, as a long.
        MEASURES,

        /// It returns a part that its length and the other arguments, which are integers, decide.
        SLICES,

        /// If its second argument is null, it removes spaces.
        /// The third says whether from the start, and the fourth whether from the end.
        TRIMS
    }
}
