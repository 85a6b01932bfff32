/** Reading JavaScript source without running it. */
@NullMarked
package dev.rowsh.js.syntax;

import org.jspecify.annotations.NullMarked;
