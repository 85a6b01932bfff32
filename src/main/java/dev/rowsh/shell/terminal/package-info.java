/** The interactive prompt: the only code that needs a terminal. */
@NullMarked
package dev.rowsh.shell.terminal;

import org.jspecify.annotations.NullMarked;
