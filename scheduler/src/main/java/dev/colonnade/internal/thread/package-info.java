/// The threads that tasks run on in this JVM: a context's workers, and for very short tasks the job's own.
@NullMarked
package dev.colonnade.internal.thread;

import org.jspecify.annotations.NullMarked;
