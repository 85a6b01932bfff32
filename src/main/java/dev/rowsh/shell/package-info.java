/** A session at the prompt: its statements, commands and history. It needs no terminal. */
@NullMarked
package dev.rowsh.shell;

import org.jspecify.annotations.NullMarked;
