/// What datasets are: a graph of operators and row steps, with shuffles between some. Nothing here runs by itself.
@NullMarked
package dev.colonnade.internal.plan;

import org.jspecify.annotations.NullMarked;
