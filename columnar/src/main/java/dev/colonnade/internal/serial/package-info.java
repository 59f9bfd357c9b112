/// Java serialization that also carries plain records and `Optional`: for spills, for bytes that leave the JVM, and for
/// deep copies.
@NullMarked
package dev.colonnade.internal.serial;

import org.jspecify.annotations.NullMarked;
