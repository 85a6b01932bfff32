/** Steps and sources that run user code once, keep the result, and type it from all its values. */
@NullMarked
package dev.rowsh.flow.scripted;

import org.jspecify.annotations.NullMarked;
