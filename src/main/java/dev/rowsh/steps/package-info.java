/** The steps that work on one row at a time. */
@NullMarked
package dev.rowsh.steps;

import org.jspecify.annotations.NullMarked;
