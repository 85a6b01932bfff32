/** The steps that work on one row at a time. */
@NullMarked
package dev.rowsh.flow.steps;

import org.jspecify.annotations.NullMarked;
