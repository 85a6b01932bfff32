/** Reading JavaScript source without running it. */
@NullMarked
package dev.rowsh.js.rows;

import org.jspecify.annotations.NullMarked;
