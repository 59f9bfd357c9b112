package dev.colonnade.internal.lift;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/// Marks a class of the engine's whose code is inlined with the user's, because it wraps their lambdas or they call
/// it. The mark covers its nested classes too.
///
/// Its lines never appear in a fallback's location or in a stack trace. Its `volatile` fields are read when the job
/// starts, as other fields are.
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface EngineCode {}
