/** Writes JavaScript, in which text from a package is only ever a literal or a comment. */
@NullMarked
package dev.rowsh.dtsx.script;

import org.jspecify.annotations.NullMarked;
