/** The verbs of the scripting API, one family to a file. */
@NullMarked
package dev.rowsh.verbs;

import org.jspecify.annotations.NullMarked;
