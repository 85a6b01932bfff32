/** The verbs of the scripting API, one family to a file. */
@NullMarked
package dev.rowsh.js.verbs;

import org.jspecify.annotations.NullMarked;
