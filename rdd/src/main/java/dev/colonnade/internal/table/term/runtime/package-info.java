/// What bound terms call for each row, or for each entry of a dictionary. It is public for generated code's sake.
///
/// A method refuses a value by throwing any exception. The guard around the call has the message.
@NullMarked
package dev.colonnade.internal.table.term.runtime;

import org.jspecify.annotations.NullMarked;
