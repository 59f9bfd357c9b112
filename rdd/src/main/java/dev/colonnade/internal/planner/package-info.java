/// Puts plan nodes together for the public methods: which operator each takes, and which inputs need a shuffle.
@NullMarked
package dev.colonnade.internal.planner;

import org.jspecify.annotations.NullMarked;
