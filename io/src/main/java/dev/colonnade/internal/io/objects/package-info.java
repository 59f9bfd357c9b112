/// Object files: any elements, in a format that outlasts changes to the engine and to the user's classes.
@NullMarked
package dev.colonnade.internal.io.objects;

import org.jspecify.annotations.NullMarked;
