/** The one set of conversions that casts, {@code convert} and loads share. */
@NullMarked
package dev.rowsh.data.convert;

import org.jspecify.annotations.NullMarked;
