/** Turns flows and progress into text for a terminal, without needing one. */
@NullMarked
package dev.rowsh.shell.render;

import org.jspecify.annotations.NullMarked;
