/** Writes delimited and fixed-width text. */
@NullMarked
package dev.rowsh.text.write;

import org.jspecify.annotations.NullMarked;
