/** Delimited and fixed-width text files. */
@NullMarked
package dev.rowsh.text;

import org.jspecify.annotations.NullMarked;
