/** Counts distinct texts exactly, in bounded memory. */
@NullMarked
package dev.rowsh.profile;

import org.jspecify.annotations.NullMarked;
