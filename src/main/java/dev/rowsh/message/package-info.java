/** Errors, name suggestions, and the literals, excerpts and plurals that messages are made of. */
@NullMarked
package dev.rowsh.message;

import org.jspecify.annotations.NullMarked;
