/// Keeps track of how jobs ran, and draws that as one HTML page that needs no script and no other file.
@NullMarked
package dev.colonnade.internal.report;

import org.jspecify.annotations.NullMarked;
